// The entry of the site that `npm start` serves.
import { loadFolder } from "./code/folder.ts";
import { mountApp } from "./mount.ts";

// No top-level await: Pixi loads its renderer as a chunk that imports this one, and the two would wait for each other.
loadFolder().then((usePlugins) => mountApp(document.body, {}, usePlugins));
