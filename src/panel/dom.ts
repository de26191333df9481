// Elements are built from text and never from markup, so that a user's names cannot become HTML.

type Child = Node | string | false | undefined;
type Attributes = Readonly<Record<string, string | number | boolean | undefined>>;

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

/** A line icon from an SVG path in a 20 by 20 box. */
export function icon(path: string): SVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.setAttribute("class", "carom-icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", path);
  return svg;
}

/** With an icon's path, the label becomes the tooltip and the accessible name. */
export function button(label: string, action: (event: MouseEvent) => void, iconPath?: string): HTMLButtonElement {
  const element = iconPath
    ? el(
        "button",
        { type: "button", class: "carom-button carom-square", "aria-label": label, title: label },
        icon(iconPath),
      )
    : el("button", { type: "button", class: "carom-button" }, label);
  element.addEventListener("click", action);
  return element;
}

/** Leaves the node alone when nothing has changed, which spares a layout and keeps a text selection. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** The document or shadow root that holds a node, or the document while it is in neither. */
function rootOf(node: Element): Document | ShadowRoot {
  const root = node.getRootNode();
  return root instanceof ShadowRoot ? root : node.ownerDocument;
}

const sheets = new Map<string, CSSStyleSheet>();

/** Constructed sheets reach into a shadow root, and a Content Security Policy lets them through. */
export function adoptStyles(node: Element, ...texts: string[]): void {
  const root = rootOf(node);
  for (const text of texts) {
    const sheet = sheets.get(text) ?? new CSSStyleSheet();
    if (!sheets.has(text)) sheet.replaceSync(text);
    sheets.set(text, sheet);
    if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
  }
}
