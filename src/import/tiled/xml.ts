// Gives Tiled's XML files the form of its JSON ones, so that one reader serves both.
import type { XmlElement } from "@rgrove/parse-xml";
import type { Bag } from "../../scene/fault.ts";
import { Data } from "../data.ts";
import type { ParsedFile } from "../files.ts";
import { bagOf, elementsIn } from "../xml.ts";

const LAYERS = new Set(["layer", "objectgroup", "imagelayer", "group"]);

function first<T>(element: XmlElement | undefined, name: string, convert: (child: XmlElement) => T): T | undefined {
  const [child] = elementsIn(element, name);
  return child && convert(child);
}

const propertiesIn = (element: XmlElement) =>
  elementsIn(element, "properties").flatMap((list) => elementsIn(list, "property"));

function propertyValue(property: XmlElement): unknown {
  const { type, value = property.text } = property.attributes;
  if (type === "class") {
    return Object.fromEntries(propertiesIn(property).map((member) => [member.attributes.name, propertyValue(member)]));
  }
  if (type === "list") {
    return elementsIn(property, "item").map((item) => ({ type: item.attributes.type, value: propertyValue(item) }));
  }
  if (type === "bool") return value === "true" || value === "1";
  const isNumber = (type === "int" || type === "float" || type === "object") && Number.isFinite(Number(value));
  return isNumber ? Number(value) : value;
}

function withProperties(element: XmlElement, more: Bag): Bag {
  const properties = propertiesIn(element).map((property) => bagOf(property, { value: propertyValue(property) }));
  return bagOf(element, { ...more, properties });
}

function points({ attributes }: XmlElement): string[][] {
  const numbers = attributes.points?.match(/[^\s,]+/g) ?? [];
  return Array.from({ length: Math.ceil(numbers.length / 2) }, (_, i) => numbers.slice(2 * i, 2 * i + 2));
}

const object = (element: XmlElement) =>
  withProperties(element, {
    ...Object.fromEntries(
      ["ellipse", "capsule", "point", "text"].map((name) => [name, first(element, name, () => true)]),
    ),
    polygon: first(element, "polygon", points),
    polyline: first(element, "polyline", points),
  });

/** The cells of <data> or <chunk>: text in some encoding, or else an element for each. */
const cells = (element: XmlElement, encoding: string | undefined) =>
  encoding ? element.text : elementsIn(element, "tile").map((tile) => tile.attributes.gid ?? 0);

function layerData(data: XmlElement): Bag {
  const { encoding, compression } = data.attributes;
  const chunks = elementsIn(data, "chunk").map((chunk) => bagOf(chunk, { data: cells(chunk, encoding) }));
  return { encoding, compression, ...(chunks.length > 0 ? { chunks } : { data: cells(data, encoding) }) };
}

const layersIn = (element: XmlElement): Bag[] =>
  elementsIn(element)
    .filter(({ name }) => LAYERS.has(name))
    .map(layer);

const layer = (element: XmlElement): Bag =>
  withProperties(element, {
    type: element.name === "layer" ? "tilelayer" : element.name,
    ...first(element, "data", layerData),
    objects: elementsIn(element, "object").map(object),
    layers: layersIn(element),
  });

const tile = (element: XmlElement) =>
  withProperties(element, {
    ...first(element, "image", ({ attributes }) => ({ imagewidth: attributes.width, imageheight: attributes.height })),
    objectgroup: first(element, "objectgroup", layer),
  });

const tileset = (element: XmlElement) =>
  withProperties(element, {
    tileoffset: first(element, "tileoffset", (offset) => bagOf(offset)),
    tiles: elementsIn(element, "tile").map(tile),
  });

function convert(root: XmlElement): Bag {
  if (root.name === "tileset") return tileset(root);
  if (root.name === "template") {
    return bagOf(root, { tileset: first(root, "tileset", tileset), object: first(root, "object", object) });
  }
  return withProperties(root, { tilesets: elementsIn(root, "tileset").map(tileset), layers: layersIn(root) });
}

/** A map, a tileset or a template, as its `type` says. */
export const tiledData = (file: ParsedFile): Data =>
  new Data(file.xml ? { ...convert(file.xml), type: file.xml.name } : file.json, file);
