/** Loaded into the product's workers. A graph runs once for each input, and after that its reply comes from `TAPE`. */
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { isMainThread } from "node:worker_threads";
import type * as Runtime from "onnxruntime-node";

type Tables = Record<string, { readonly data: Int32Array | Float32Array }>;
type Run = (this: unknown, feeds: Tables) => Promise<Tables>;

if (!isMainThread) {
  const { InferenceSession } = createRequire(process.env["PRODUCT"]!)("onnxruntime-node") as typeof Runtime;
  const { prototype } = InferenceSession as unknown as { prototype: { run: Run } };
  const { run } = prototype;
  prototype.run = async function (feeds) {
    const hash = createHash("sha1");
    for (const { data } of Object.values(feeds)) if (data instanceof Int32Array) hash.update(data);
    const path = join(process.env["TAPE"]!, hash.digest("hex"));
    if (existsSync(path)) {
      const stored = Object.entries(deserialize(readFileSync(path)) as Tables);
      // Each table needs a buffer of its own, as the runtime gives it, or sending one would copy them all.
      return Object.fromEntries(stored.map(([name, { data }]) => [name, { data: data.slice() }]));
    }
    const reply = await run.call(this, feeds);
    writeFileSync(
      path,
      serialize(Object.fromEntries(Object.entries(reply).map(([name, { data }]) => [name, { data }]))),
    );
    return reply;
  };
}
