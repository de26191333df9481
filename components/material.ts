import { defineComponent } from "./schema.ts";

/** In order of precedence, for when both materials of a pair carry a rule. */
export const PAIR_RULES = ["max", "multiply", "min", "geometric", "average"] as const;

const ownRule = { choices: ["scene", ...PAIR_RULES], default: "scene" } as const;

const surface = (
  restitution: number,
  staticFriction: number,
  kineticFriction: number,
  rollingFriction: number,
  color: string,
) => ({ restitution, staticFriction, kineticFriction, rollingFriction, color });

export const Material = defineComponent(
  "material",
  {
    restitution: { default: 0.5, min: 0, slider: [0, 1.5], doc: "Rebound speed over impact speed. May exceed 1." },
    staticFriction: { default: 0.6, min: 0, slider: [0, 2], doc: "Grip at rest. Never acts below kinetic." },
    kineticFriction: { default: 0.5, min: 0, slider: [0, 2], doc: "Grip while sliding." },
    rollingFriction: { default: 0.01, min: 0, slider: [0, 0.3], doc: "Torque = this x normal force x radius." },
    dragCoefficient: { default: 0.47, min: 0, slider: [0, 2], doc: "Cd in F = ½ rho Cd pi r² v²." },
    restitutionRule: { ...ownRule, doc: "How a pair's restitutions mix. Beats the scene's rule." },
    frictionRule: { ...ownRule, doc: "How a pair's frictions mix. Beats the scene's rule." },
    color: { type: "color", doc: "The colour of bodies made of it." },
  },
  {
    doc: "How a collider bounces and grips. The presets are game-feel values, not measurements.",
    shorthands: { friction: ["staticFriction", "kineticFriction"] },
    // Stored scenes name these, so their values must never change.
    presets: {
      rubber: surface(0.8, 0.9, 0.7, 0.02, "#ff6464"),
      steel: surface(0.6, 0.4, 0.3, 0.001, "#c0c0c0"),
      wood: surface(0.4, 0.5, 0.4, 0.05, "#8b5a2b"),
      ice: surface(0.9, 0.05, 0.02, 0.001, "#c8e6ff"),
      tennis: surface(0.7, 1, 0.9, 0.03, "#9acd32"),
      glass: surface(0.9, 0.3, 0.2, 0.002, "#87ceeb"),
      putty: surface(0.1, 1, 0.95, 0.2, "#8b7355"),
      trampoline: { ...surface(1.2, 0.4, 0.3, 0.02, "#6496ff"), restitutionRule: "multiply" },
      superball: surface(0.95, 1, 0.9, 0.01, "#e879f9"),
      leather: surface(0.5, 0.6, 0.5, 0.04, "#b5713f"),
      clay: surface(0.1, 0.9, 0.8, 0.15, "#c9785b"),
      elastic: surface(1, 0, 0, 0, "#5eead4"),
      inelastic: surface(0, 0.6, 0.5, 0.01, "#8792a6"),
      "wet-ice": surface(0.3, 0.08, 0.05, 0.001, "#a5d8f3"),
      metal: surface(0.5, 0.2, 0.15, 0.002, "#9fb0c3"),
      concrete: surface(0.4, 0.6, 0.5, 0.015, "#9c9a92"),
      sand: surface(0.05, 1, 0.9, 0.25, "#e2c887"),
      velcro: surface(0, 1.8, 1.5, 0.3, "#a78bda"),
      basketball: surface(0.78, 0.8, 0.7, 0.02, "#f08a34"),
      "bowling-ball": surface(0.25, 0.25, 0.2, 0.005, "#6366c9"),
      puck: surface(0.6, 0.08, 0.05, 0.005, "#4b5563"),
    },
  },
);
