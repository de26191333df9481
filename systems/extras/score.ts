import { definePlugin } from "../../api/plugin.ts";
import { defineComponent } from "../../components/schema.ts";

export const Score = defineComponent(
  "score",
  {
    label: { default: "Score", doc: "The tally that it adds to." },
    points: { default: 1, slider: [0, 100], doc: "Added each time." },
    on: {
      choices: ["impact", "enter", "drain"],
      default: "impact",
      doc: "The event, with this entity on either side.",
    },
  },
  { doc: "Earns points when something happens to this entity." },
);

const SIDES = { impact: ["a", "b"], enter: ["sensor", "body"], drain: ["drain", "body"] } as const;

export default definePlugin({
  name: "score",
  doc: "Keeps and shows tallies, and clears them on `restart`. Emits `score` with `{ label, points, total }`.",
  components: [Score],
  state: () => ({ tallies: [] as { label: string; total: number }[] }),
  systems: [
    {
      phase: "react",
      run(world, { state }) {
        if (world.events("restart").length > 0) state.tallies = [];
        const { label, points, on } = world.read(Score);
        for (const e of world.query(Score)) {
          const type = Score.fields.on.choices[on[e]];
          for (const event of world.events(type as string)) {
            if (!SIDES[type].some((side) => event[side] === world.nameOf(e))) continue;
            let tally = state.tallies.find((tally) => tally.label === label[e]);
            if (!tally) {
              tally = { label: label[e], total: 0 };
              state.tallies.push(tally);
            }
            tally.total += points[e];
            world.emit("score", { ...tally, points: points[e] });
          }
        }
      },
    },
    {
      phase: "draw",
      run(world, { state, pen }) {
        const totals = new Map<string, number>();
        for (const e of world.query(Score)) totals.set(world.read(Score).label[e], 0);
        for (const { label, total } of state.tallies) totals.set(label, total);
        for (const [label, total] of totals) pen.readout(label, String(total));
      },
    },
  ],
});
