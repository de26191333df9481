import { writeFileSync } from "node:fs";
import { CaromError } from "../index.ts";
import { chartSvg } from "../lab/chart.ts";
import { csvRow } from "../lab/csv.ts";
import { headingOf } from "../lab/series.ts";
import { prepareTrial } from "../lab/trial.ts";
import { outputsOf } from "./files.ts";
import { load } from "./load.ts";
import type { Command } from "./options.ts";
import { print, printJson, table } from "./terminal.ts";
import { JOBS, jobsOf, runTrials } from "./workers.ts";

export const sweep: Command = {
  usage: "SCENE --vary FIELD --from A --to B --measure OUTCOME",
  doc: [
    "Runs a scene once for each value of a field, and tabulates an outcome.",
    "FIELD is ENTITY.COMPONENT.FIELD or PLUGIN.PARAMETER: ball.material.restitution, gravity.y.",
    "OUTCOME is ENTITY.COMPONENT.FIELD, ENTITY.speed, energy or checkpoints (the number passed), at the end.",
    "Put min: or max: before it for its extreme over the run: max:ball.position.y.",
  ].join("\n"),
  options: {
    vary: { value: "FIELD", doc: "What to vary." },
    from: { value: "A", doc: "Its first value." },
    to: { value: "B", doc: "Its last value." },
    runs: { value: "N", doc: "How many values, evenly spaced. 11 by default." },
    measure: { value: "OUTCOME", repeats: true, doc: "What to report. May be repeated." },
    seconds: { value: "N", doc: "The length of each run. 10 by default." },
    csv: { value: "FILE", doc: "Write the table." },
    svg: { value: "FILE", doc: "Write a plot." },
    jobs: JOBS,
  },
  async run(args) {
    const [path, measures] = [args.text("vary"), [...new Set(args.all("measure"))]];
    if (!path || measures.length === 0) throw new CaromError(`--${path ? "measure" : "vary"} is required. See --help.`);
    const [from, to] = [args.number("from", undefined), args.number("to", undefined)];
    const runs = args.number("runs", 11, { min: 2, max: 100_000, whole: true });
    const seconds = args.number("seconds", 10, { min: 0 });
    const jobs = jobsOf(args);
    const { csv, svg } = outputsOf(args);
    const loaded = await load(args);

    // Rounded, so that the value that is run is the one that a person would type: 0.3, not 0.30000000000000004.
    const between = (i: number) => Number(((from * (runs - 1 - i) + to * i) / (runs - 1)).toPrecision(14));
    const values = Array.from({ length: runs }, (_, i) => (i === 0 ? from : i === runs - 1 ? to : between(i)));
    const trials = values.map((value) => ({ seconds, measures, vary: { path, value } }));
    // A wrong name or a value beyond the field's limits is refused before the work starts.
    const [first] = [0, 1, runs - 1].map((i) => prepareTrial(loaded.scene, loaded.plugins, trials[i]));
    const headings = first.measures.map(({ probe }, i) => headingOf({ label: measures[i], unit: probe.unit }));
    const outcomes = await runTrials(loaded, trials, jobs);

    const rows = [[path, ...headings], ...outcomes.map((outcome, i) => [values[i], ...outcome.values])];
    if (csv) writeFileSync(csv, rows.map(csvRow).join(""));
    if (svg) {
      const columns = headings.map((label, i) => ({ label, values: outcomes.map((outcome) => outcome.values[i]) }));
      writeFileSync(svg, chartSvg({ label: path, values }, columns));
    }
    const results = outcomes.map((outcome, i) => ({
      value: values[i],
      outcomes: Object.fromEntries(measures.map((measure, j) => [measure, outcome.values[j]])),
    }));
    if (args.has("json")) printJson({ vary: path, seconds, runs: results });
    else print(table(rows));
    return 0;
  },
};
