import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { unpacked } from "../../src/input/gzip.js";
import { cutAt } from "../support/text.js";

test("gives the same bytes, packed or not, in any chunks", async () => {
  const text = fc.string({ unit: fc.constantFrom("a", "\x1f", "é") });
  await fc.assert(
    fc.property(text, fc.boolean(), fc.array(fc.nat(3)), async (plain, isPacked, cuts) => {
      const chunks = cutAt(isPacked ? gzipSync(plain) : Buffer.from(plain), cuts);
      expect((await buffer(unpacked(Readable.from(chunks)))).toString()).toBe(plain);
    }),
  );
});
