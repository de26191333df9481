// Notices about the scene under edit: what lies dormant, what is surely unmeant, and what will not outlast a reset.
import type { Dormant } from "../../lab/authoring/draft.ts";
import { copyToTemplate, templateOf } from "../../lab/authoring/templates.ts";
import { warningsOf } from "../../lab/warnings.ts";
import type { App, Notice } from "../app.ts";

const MAX_LISTED = 4;
const MAX_WARNINGS = 2;

function describeDormant(values: readonly Dormant[]): string {
  const holders = new Map<string, number>();
  for (const { path } of values) holders.set(path, (holders.get(path) ?? 0) + 1);
  const lineFor = ({ entity, path, value }: Dormant) => {
    if (entity !== undefined)
      return `${path} of ${holders.get(path) === 1 ? `"${entity}"` : `${holders.get(path)} entities`}`;
    return path.startsWith("plugins.") ? `the plugin ${JSON.stringify(value)}` : path.replace(/\.\d+$/, "");
  };
  const listed = [...new Set(values.map(lineFor))];
  const more = listed.length > MAX_LISTED ? `, and ${listed.length - MAX_LISTED} more` : "";
  return `Dormant for want of code: ${listed.slice(0, MAX_LISTED).join(", ")}${more}. All is kept and saved, and returns with the code.`;
}

/** Shows a notice whenever it differs from the last, so that one which was closed stays closed. */
function follow(app: App, noticeNow: () => Notice | undefined): void {
  let text: string | undefined;
  let close: (() => void) | undefined;
  let due = true;
  for (const type of ["edited", "plugins", "opened"] as const) {
    app.on(type, () => {
      due = true;
      if (type !== "opened") return;
      close?.();
      text = undefined;
    });
  }
  app.on("refresh", () => {
    if (!due) return;
    due = false;
    const notice = noticeNow();
    if (notice?.text === text) return;
    text = notice?.text;
    close?.();
    close = notice && app.notify(notice);
  });
}

function dormantNotice(app: App): Notice | undefined {
  const { document } = app;
  if (document.dormant.length === 0) return undefined;
  const actions = [{ label: "Delete them", run: () => document.discard(document.dormant) }];
  return { text: describeDormant(document.dormant), actions };
}

function transientNotice(app: App): Notice | undefined {
  const { transient } = app.document.version;
  const last = transient.at(-1);
  if (!last || !("name" in last) || app.document.has(last.name)) return undefined;
  const { name } = last;
  const text = `"${name}" was made during the run, so a change to it lasts until Reset, and is not saved.`;
  const template = app.sim.exists(name) ? templateOf(app.sim, name) : undefined;
  const patch = () => {
    const keys = app.document.version.transient.flatMap((edit) => (edit.verb === "set" ? Object.keys(edit.patch) : []));
    return template && copyToTemplate(app.sim, name, keys, template);
  };
  if (!template || !patch()) return { text };
  const run = () => app.document.set(template.entity, patch() ?? {});
  return { text, actions: [{ label: `Give it to the template of "${template.entity}"`, run }] };
}

function warningNotice(app: App): Notice | undefined {
  const warnings = warningsOf(app.document.start);
  if (warnings.length === 0) return undefined;
  const more = warnings.length > MAX_WARNINGS ? ` And ${warnings.length - MAX_WARNINGS} more.` : "";
  const text = warnings
    .slice(0, MAX_WARNINGS)
    .map((warning) => warning.text)
    .join(" ");
  const names = warnings.flatMap(({ entity }) => entity ?? []);
  const action =
    names.length > 0 ? { label: "Select", run: () => app.select(names.slice(0, 1)) } : { label: "OK", run() {} };
  return { text: text + more, actions: [action] };
}

export function installAdvice(app: App): void {
  for (const notice of [dormantNotice, warningNotice, transientNotice]) follow(app, () => notice(app));
}
