// The scene's most interesting values, at the top of the panel.
import { inspect } from "../../core/inspect.ts";
import type { SceneFeature } from "../../scene/types.ts";
import type { PanelHost } from "../host.ts";
import { Section } from "../section.ts";
import { entityValue, settingValue, spaced } from "../values.ts";

function resolve(host: PanelHost, { entity, component, plugin, field }: SceneFeature) {
  const inside = inspect(host.sim);
  if (plugin !== undefined) {
    const found = inside.plugins().find(({ name }) => name === plugin)?.plugin;
    const schema = field === "enabled" ? { default: true, doc: found?.doc } : found?.params?.[field];
    return found && schema && { schema, value: settingValue(host, plugin, field) };
  }
  const found = inside.components().find((info) => info.component.name === component)?.component;
  const schema = found?.fields[field];
  return entity !== undefined && schema ? { schema, value: entityValue(host, [entity], found, field) } : undefined;
}

export function featuredSection(host: PanelHost): Section {
  const features = () =>
    (inspect(host.sim).notes.featured ?? []).filter(({ entity }) => entity === undefined || host.sim.exists(entity));
  return new Section(host, "Try changing", {
    shape: features,
    build(section) {
      section.element.hidden = features().length === 0;
      section.element.classList.add("carom-featured");
      for (const feature of features()) {
        const found = resolve(host, feature);
        const label = feature.label ?? `${feature.entity ?? feature.plugin} ${spaced(feature.field)}`;
        if (found) section.field(found.schema, { label }, found.value);
      }
    },
  });
}
