// After changing a schema: npx vitest run test/core/generated --update
import { expect, test } from "vitest";
import { inspect } from "../../src/core/inspect.ts";
import { createSimulation } from "../../src/index.ts";
import { compactJson, jsonSchema } from "./generate/json-schema.ts";
import { reference } from "./generate/reference.ts";
import { bundledTypes } from "./generate/types.ts";

const inspector = inspect(createSimulation());
const [components, plugins] = [inspector.components(), inspector.plugins()];

test("the JSON Schema is current", async () => {
  const schema = jsonSchema(
    components.map(({ component }) => component),
    plugins.map(({ plugin }) => plugin),
  );
  await expect(`${compactJson(schema)}\n`).toMatchFileSnapshot("../../scene.schema.json");
});

test("the reference page is current", async () => {
  await expect(reference(components, plugins)).toMatchFileSnapshot("../../docs/reference.md");
});

test("the types of the bundled components and plugins are current", async () => {
  await expect(bundledTypes(components, plugins)).toMatchFileSnapshot("../../api/bundled.ts");
});
