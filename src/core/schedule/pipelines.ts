// A pipeline is a bundled switch, and the stages that stand in for built-in systems while it is on.
import type { Pipeline } from "../../../api/host.ts";
import type { Catalog, KnownPlugin } from "../../scene/catalog.ts";
import { Member } from "./member.ts";
import { listed } from "./order.ts";

/** A user's plugin of the switch's name is just that plugin. */
const switchOf = (members: readonly Member[], { name }: Pipeline): Member | undefined =>
  members.find(({ known }) => known.name === name && known.origin === "extra");

/** A switch brings its stages, which follow it in their own order even when one of them is the user's. */
export function withStages(catalog: Catalog, members: readonly Member[]): readonly Member[] {
  let all = members;
  for (const pipeline of catalog.engine.pipelines ?? []) {
    const lead = switchOf(members, pipeline);
    if (!lead) continue;
    const stages = Object.values(pipeline.stages).map(({ name }) => {
      const known = catalog.plugins.need(name);
      return members.find((member) => member.known === known) ?? new Member(known, known.layout.defaults);
    });
    all = all.flatMap((member) => (member === lead ? [lead, ...stages] : stages.includes(member) ? [] : member));
  }
  return all;
}

/**
 * Adds to `takers`, which says what has the place of each system. Of a built-in system and its stage only one runs, and
 * neither does if another plugin replaces the built-in. What replaces a stage runs only when the stage would.
 */
export function switchPipelines(catalog: Catalog, members: readonly Member[], takers: Map<string, string>): void {
  for (const pipeline of catalog.engine.pipelines ?? []) {
    const lead = switchOf(members, pipeline);
    for (const [builtIn, { name: stage }] of Object.entries(pipeline.stages)) {
      if (!lead && catalog.plugins.get(stage)?.origin !== "extra") continue;
      const rival = takers.get(builtIn);
      if (lead?.enabled && !rival) {
        takers.set(builtIn, pipeline.name);
        continue;
      }
      const taker = rival ?? builtIn;
      const standsIn = ({ name, plugin }: KnownPlugin) => name !== taker && listed(plugin.replaces).includes(stage);
      takers.set(stage, taker);
      for (const { known } of members.filter((member) => standsIn(member.known))) {
        for (const { name = known.name } of known.plugin.systems ?? []) takers.set(name, taker);
      }
    }
  }
}
