// The kernel's exports. The build gives their types and the enums to TypeScript.
export { resolveImpacts } from "./continuous/resolve.ts";
export { sweepPaths } from "./continuous/sweep.ts";
export { CustomField, CustomRowField } from "./joints/custom.ts";
export { JointField, removeJoint, setJoint } from "./joints/edit.ts";
export { JointKind } from "./joints/joint.ts";
export { LoadField, listBrokenJoints, readLoad } from "./joints/loads.ts";
export {
  activeContactCount,
  ContactColumn,
  ContactField,
  completeContactColumns,
  frictionVaries,
  listContactColumns,
  listContacts,
  setFriction,
  takeContactColumns,
} from "./narrowphase/columns.ts";
export { PairField } from "./narrowphase/material.ts";
export { updateContacts } from "./narrowphase/update.ts";
export {
  HitField,
  QueryCommand,
  queryCommandsAddress,
  queryNear,
  queryOverlap,
  queryRay,
  queryRunCommands,
  querySweep,
} from "./queries/index.ts";
export { applyForces, ForceField } from "./solver/forces.ts";
// For the test that compares it with plain arithmetic.
export { solveContacts } from "./solver/solve-contacts.ts";
export { beginTick, integrate } from "./step.ts";
export {
  addCollider,
  addShape,
  BodyField,
  ColliderField,
  finishBody,
  finishEdits,
  hasBody,
  isJointed,
  ownerOf,
  removeBody,
  reserveBodies,
  reserveEntities,
  setBody,
  setCollider,
  setMotions,
} from "./world/edit.ts";
export {
  ListField,
  listAwake,
  MotionField,
  PathField,
  readPath,
  recordAddress,
  reserveTable,
  tableAddress,
  takeMotion,
} from "./world/exchange.ts";
export {
  countTouches,
  EndsField,
  ImpactField,
  listImpacts,
  listTouches,
  SummaryField,
  sumImpacts,
  TouchField,
} from "./world/journal.ts";
export { layOutLists, listAddress, listBytes, listCount, staticBytes } from "./world/list.ts";
export { dropBase, hasBase, markBase, packOverlay, reserveOverlay, unpackOverlay } from "./world/overlay.ts";
export { AwakeColumn, isAsleep, listAwakeBodies, sleepIslands } from "./world/rest.ts";
export { configure, SettingsField } from "./world/settings.ts";
export { addCorner, reserveShapes, ShapeKind } from "./world/shape.ts";
export { wakeAll } from "./world/sleep.ts";
