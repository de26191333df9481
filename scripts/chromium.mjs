// The tests use a browser that is already installed, and never download one.
import { findProgram } from "./programs.mjs";

export const CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];

const USUAL_PLACES = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:/Program Files/Google/Chrome/Application/chrome.exe",
];

/** The browser's path, or undefined. */
export function findChromium() {
  const chosen = process.env.CAROM_CHROMIUM;
  return chosen ? findProgram(chosen) : findProgram(...USUAL_PLACES);
}

export const whyNoChromium = () =>
  process.env.CAROM_CHROMIUM
    ? `CAROM_CHROMIUM is "${process.env.CAROM_CHROMIUM}", which is not a program.`
    : "No Chromium or Chrome was found. Install one, or set CAROM_CHROMIUM to its path.";
