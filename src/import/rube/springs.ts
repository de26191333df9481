// A frequency stands for a stiffness only together with a mass, and Box2D takes another mass than we do for each kind of
// joint. Each function gives Box2D's mass over ours.
import { math } from "../../../api/math.ts";
import type { Point } from "../../../components/schema.ts";
import { apply, type Pose, placing } from "../geometry/matrix.ts";

export interface JointedBody {
  readonly name: string;
  readonly pose: Pose;
  /** Of its mass, in its own frame. */
  readonly centre: Point;
  /** Both are 0 unless it is dynamic. */
  readonly invMass: number;
  readonly invInertia: number;
}

export interface End extends JointedBody {
  /** In the body's frame. */
  readonly anchor: Point;
}

export interface Ends {
  readonly a: End;
  readonly b: End;
}

/** The pair's reduced mass, over the chassis's. */
export const wheelMassRatio = ({ a, b }: Ends): number => (b.invMass === 0 ? 1 : b.invMass / (a.invMass + b.invMass));

/** The bodies' inertia about their centres, over that about the pin. */
export function weldMassRatio({ a, b }: Ends): number {
  const aboutPin = ({ invInertia, anchor, centre }: End) => {
    const arm = math.hypot(anchor[0] - centre[0], anchor[1] - centre[1]);
    return invInertia / (1 + (invInertia * arm * arm) / (a.invMass + b.invMass));
  };
  return (aboutPin(a) + aboutPin(b)) / (a.invInertia + b.invInertia) || 1;
}

/** The effective mass along the spring as it starts, in which the bodies may turn, over the reduced mass. */
export function distanceMassRatio({ a, b }: Ends): number {
  const [from, to] = [a, b].map(({ pose, anchor }) => apply(placing(pose), anchor));
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const turning = ({ invInertia, pose, centre }: End) => {
    const [x, y] = apply(placing(pose), centre);
    const lever = ((from[0] - x) * dy - (from[1] - y) * dx) / math.hypot(dx, dy);
    return invInertia * lever * lever;
  };
  return (a.invMass + b.invMass) / (a.invMass + b.invMass + turning(a) + turning(b)) || 1;
}
