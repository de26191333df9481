// A law is { name, expects, tolerance, params, measure(engine, params?) -> relative error }.
import { bounceLaws } from "./bounce.mjs";
import { crowdLaws } from "./crowds.mjs";
import { flightLaws } from "./flight.mjs";
import { frictionLaws } from "./friction.mjs";
import { impactLaws } from "./impacts.mjs";
import { jointLaws } from "./joints.mjs";
import { seamLaws } from "./seams.mjs";

export const laws = [
  ...flightLaws,
  ...bounceLaws,
  ...impactLaws,
  ...frictionLaws,
  ...seamLaws,
  ...crowdLaws,
  ...jointLaws,
];
