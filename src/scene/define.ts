// A scene written in TypeScript, for the compiler to check.
import type { GameEntity, GamePresets, GameSettings } from "../../api/game.ts";
import type { PointInput } from "../../components/schema.ts";
import type { Scene, SceneControl } from "./types.ts";

interface RepeatInput {
  readonly count?: number;
  readonly step?: PointInput;
  readonly rows?: number;
  readonly rowStep?: PointInput;
  readonly stagger?: boolean;
  readonly grow?: number;
}

interface GameControl extends Omit<SceneControl, "set" | "configure"> {
  readonly set?: Readonly<Record<string, GameEntity>>;
  readonly configure?: GameSettings;
}

export interface GameScene extends Omit<Scene, "entities" | "settings" | "presets" | "controls"> {
  entities?: readonly (GameEntity & { readonly repeat?: number | RepeatInput })[];
  settings?: GameSettings;
  presets?: GamePresets;
  controls?: readonly GameControl[];
}

/** Returns the scene as it is. A misspelt key, component, field, choice or parameter in it does not compile. */
export function defineScene(scene: GameScene): Scene {
  return scene as Scene;
}
