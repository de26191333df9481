// Takes in the settings of the world.
import { field, hashOfFields } from "./exchange.ts";
import { disturbAll } from "./sleep.ts";
import { world } from "./world.ts";

export enum SettingsField {
  RestitutionRule,
  FrictionRule,
  ContactsOn,
  SweepOn,
  BounceOn,

  Dt,
  /** Any number that changes with the rule for sleep. */
  SleepKey,
  GainLimit,
}

const settingsHash = memory.data(8, 8);

/** Reads the record. */
export function configure(): void {
  world.gainLimit = field(SettingsField.GainLimit);
  const hash = hashOfFields(SettingsField.RestitutionRule, SettingsField.SleepKey);
  if (hash === load<u64>(settingsHash)) return;
  store<u64>(settingsHash, hash);
  world.restitutionRule = <i32>field(SettingsField.RestitutionRule);
  world.frictionRule = <i32>field(SettingsField.FrictionRule);
  world.contactsOn = field(SettingsField.ContactsOn) !== 0;
  world.sweepOn = field(SettingsField.SweepOn) !== 0;
  world.bounceOn = field(SettingsField.BounceOn) !== 0;

  world.dt = field(SettingsField.Dt);
  world.tickRate = 1 / world.dt;
  disturbAll();
}
