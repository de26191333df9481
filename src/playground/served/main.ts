// The entry of the page that `carom play` serves.
import { importPlugins } from "../../lab/bundled.ts";
import { messageOf } from "../../lab/errors.ts";
import { mountApp } from "../mount.ts";
import { followLevel, servedScene } from "./level.ts";

interface News {
  /** Changes with the plugins' code. */
  readonly version: string;
  /** Why the latest save could not be built. */
  readonly error?: string;
  /** The same two, for a level editor's file. */
  readonly levelVersion?: string;
  readonly levelError?: string;
}

const pluginsAt = (version: string) => importPlugins(`${location.origin}/plugins.js?${version}`);

async function start(first: News): Promise<(news: News) => Promise<void>> {
  const { key, text } = await servedScene();
  let { version } = first;
  let plugins = await pluginsAt(version);
  const scenes: Record<string, string> = text === undefined ? {} : { [key]: text };
  const { app } = await mountApp(document.body, { scenes, plugins, open: key });

  let closeError = () => {};
  const hearOfLevel = followLevel(app, scenes, first.levelVersion);
  return async (news) => {
    await hearOfLevel(news.levelVersion, news.levelError);
    closeError();
    try {
      if (news.error) throw new Error(news.error);
      if (news.version === version) return;
      const next = await pluginsAt(news.version);
      for (const plugin of next) app.use(plugin);
      for (const { name } of plugins) if (!next.some((plugin) => plugin.name === name)) app.drop(name);
      [version, plugins] = [news.version, next];
      app.notify({ id: "reloaded", text: `Reloaded ${next.map(({ name }) => name).join(", ")}.` });
    } catch (error) {
      closeError = app.notify({ kind: "error", text: `The old code is still running. ${messageOf(error)}` });
    }
  };
}

/** A plugin that cannot even be loaded leaves nothing to keep, so the next save starts the page afresh. */
function failed(error: unknown, first: News): (news: News) => Promise<void> {
  document.body.style.cssText = "color: #dbe4f0; padding: 2em; font: 16px system-ui; white-space: pre-wrap";
  document.body.textContent = `The playground could not start. ${messageOf(error)}`;
  return async ({ version }) => {
    if (version !== first.version) location.reload();
  };
}

let hear: (news: News) => Promise<void>;
let heard = "";
let queue = Promise.resolve();
new EventSource("/news").addEventListener("message", ({ data }) => {
  // The server says the same again at every poll.
  if (data === heard) return;
  heard = data;
  const news: News = JSON.parse(data);
  queue = queue.then(async () => {
    hear ??= await start(news).catch((error) => failed(error, news));
    await hear(news);
  });
});
