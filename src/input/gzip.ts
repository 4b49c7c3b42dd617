import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";

const SIGNATURE = Buffer.of(0x1f, 0x8b);

/** The bytes as they are, or unpacked if they open as a gzip file does. */
export async function* unpacked(source: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const rest = source[Symbol.asyncIterator]();
  try {
    let opening = Buffer.alloc(0);
    while (opening.length < SIGNATURE.length && SIGNATURE.indexOf(opening) === 0) {
      const next = await rest.next();
      if (next.done) break;
      opening = Buffer.concat([opening, next.value]);
    }
    const all = (async function* () {
      if (opening.length > 0) yield opening;
      yield* { [Symbol.asyncIterator]: () => rest };
    })();
    yield* opening.subarray(0, SIGNATURE.length).equals(SIGNATURE)
      ? pipeline(Readable.from(all, { objectMode: false }), createGunzip({ chunkSize: 1 << 16 }), () => {})
      : all;
  } finally {
    rest.return?.().catch(() => {});
  }
}
