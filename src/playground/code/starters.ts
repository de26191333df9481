// The editor's starter files. They are real modules, so that they are type-checked and tested.
import attractor from "./templates/attractor.ts?raw";
import blank from "./templates/blank.ts?raw";
import booster from "./templates/booster.ts?raw";
import scorer from "./templates/scorer.ts?raw";

/** `name` is the word in the source that names its plugin and component. */
export const STARTERS = [
  { label: "Force", name: "attractor", source: attractor },
  { label: "Contact rule", name: "booster", source: booster },
  { label: "Game rule with a readout", name: "scorer", source: scorer },
  { label: "Blank", name: "blank", source: blank },
];
