import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { pino } from "pino";
import { afterAll, expect, test } from "vitest";
import { Engine } from "../../src/engine.js";
import { MAX_WHOLE_BODY } from "../../src/server/form.js";
import { startServer } from "../../src/server/server.js";
import { ROOT } from "../support/cli.js";

const engine = new Engine({ workers: 1 });
const options = { host: "127.0.0.1", port: 0, maxConnections: 8, idleTimeout: 60 };
const server = await startServer(engine, {}, options, pino({ enabled: false }));
afterAll(async () => {
  await server.stop();
  await engine.close();
});

const post = (path, body) => fetch(server.url + path, { method: "POST", body });
const resolve = async (fields) => (await post("v1/document", JSON.stringify(fields))).json();
const TEXT = "Pell lost her hat.";
const CAST = [{ name: "Ada Pell", aliases: ["Pell"] }];

test("a cast holds for one request only", async () => {
  expect(await resolve({ text: TEXT, cast: CAST, include: ["text"] })).toMatchObject({
    text: "Pell lost Ada Pell's hat.",
  });
  expect(await resolve({ text: TEXT, cast: null, include: ["text"] })).toMatchObject({ text: "Pell lost Pell's hat." });
});

test.each([JSON.stringify(CAST), "name,aliases\r\nAda Pell,Pell\r\n"])(
  "a form brings the cast %j to any format",
  async (cast) => {
    const form = new FormData();
    form.set("cast", cast);
    form.set("text", new Blob([`${TEXT}\n`]));
    expect(await (await post("v1/resolve?format=text", form)).text()).toBe("Pell lost Ada Pell's hat.\n");
  },
);

test.each([
  ["{", 400, "ERR_SYNTAX"],
  ["[]", 400, "ERR_SYNTAX"],
  ['{"text":"Hi.","model":"en-fast"}', 400, "ERR_OPTION"],
  ['{"text":"Hi.","chunkSize":"many"}', 400, "ERR_OPTION"],
  ['{"text":"Hi.","cast":[{}]}', 400, "ERR_CAST"],
  [new Blob([" ".repeat(MAX_WHOLE_BODY + 1)]), 413, "ERR_LIMIT"],
])("refuses the body %j", async (body, status, code) => {
  const response = await post("v1/document", body);
  expect([response.status, (await response.json()).error.code]).toEqual([status, code]);
});

test("refuses a form with no text", async () => {
  const form = new FormData();
  form.set("file", TEXT);
  expect((await (await post("v1/resolve", form)).json()).error.message).toMatch(/"text"/);
});

test("the OpenAPI description has every parameter, and every field of a result", async () => {
  const { paths, components } = await (await fetch(`${server.url}openapi.json`)).json();
  for (const parameter of paths["/v1/resolve"].post.parameters)
    expect(parameter.schema, parameter.name).toHaveProperty("type");
  for (const [path, { get }] of Object.entries<{ get? }>(paths))
    if (get?.responses[200]) expect((await fetch(server.url + path.slice(1))).status).toBe(200);

  const check = (value, given): void => {
    const schema = given.$ref ? components.schemas[given.$ref.split("/").at(-1)] : given;
    const type = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
    expect([schema.type].flat()).toContain(
      schema.type.includes("integer") && Number.isInteger(value) ? "integer" : type,
    );
    expect(schema.enum ?? [value]).toContain(value);
    if (type === "array") for (const item of value) check(item, schema.items);
    if (type !== "object") return;
    expect(Object.keys(schema.properties)).toEqual(expect.arrayContaining(Object.keys(value)));
    expect(Object.keys(value)).toEqual(expect.arrayContaining(schema.required));
    for (const [name, field] of Object.entries(value)) check(field, schema.properties[name]);
  };
  const request = {
    text: `# Hats\n\n${TEXT} "I am cold," she said.`,
    cast: CAST,
    include: ["text", "edits", "chunks"],
  };
  check(request, components.schemas.DocumentRequest);
  check(await resolve(request), components.schemas.Result);
});

test("the docs' Python example prints what they show", async () => {
  const page = readFileSync(join(ROOT, "docs/chunks.md"), "utf8");
  const [, code, shown] = /```python\n([^]*?)```\s+```text\n([^]*?)```/.exec(page)!;
  const { stdout } = await promisify(execFile)("python3", ["-c", code!.replace("http://127.0.0.1:8080/", server.url)], {
    env: { ...process.env, no_proxy: "127.0.0.1" },
  });
  expect(stdout).toBe(shown);
  expect(code!.trim().split("\n").length).toBeLessThanOrEqual(10);
});
