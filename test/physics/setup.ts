import type { TestProject } from "vitest/node";
import { bundleLibrary } from "../../scripts/bundle.mjs";

export default async function setup(project: TestProject) {
  await bundleLibrary();
  project.onTestsRerun(bundleLibrary);
}
