import { closeSync, createReadStream, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import { CorefError, messageOf } from "../../errors.js";
import type { Model } from "../../inference/model.js";
import { addTo, type Vector } from "../vectors.js";
import type { WordVectors } from "./embedding.js";

const FASTTEXT_MAGIC = 793712314;
const [SPACE, LINE_FEED] = [32, 10];

/** Where a model's input embeddings are in its weights file. */
interface EmbeddingPlace {
  readonly width: number;
  readonly values: number;
  readonly scales: number;
}

/** The mean of a word's subword embeddings, from the model's own weights. */
export function modelVectors(model: Model): WordVectors {
  const { width, values, scales } = model.json("embeddings.json") as EmbeddingPlace;
  const weights = readFileSync(join(model.folder, "encoder.weights"));
  return (word) =>
    model.subwords.of(word).reduce<Vector | undefined>((sum, id, _, ids) => {
      const row = Float32Array.from(new Int8Array(weights.buffer, weights.byteOffset + values + id * width, width));
      return addTo(sum, row, weights.readFloatLE(scales + id * 4) / ids.length);
    }, undefined);
}

/** A word2vec or fastText file. Only its vocabulary is held: such files run to gigabytes, so rows are read as needed. */
export class VectorFile {
  readonly #descriptor: number;
  readonly #size: number;
  vectorOf: WordVectors = () => undefined;

  private constructor(path: string) {
    this.#descriptor = openSync(path, "r");
    this.#size = fstatSync(this.#descriptor).size;
  }

  static async open(path: string): Promise<VectorFile> {
    let file: VectorFile | undefined;
    try {
      file = new VectorFile(path);
      const isFastText = file.#read(0, 4).readInt32LE() === FASTTEXT_MAGIC;
      file.vectorOf = isFastText ? file.#fastText() : path.endsWith(".bin") ? file.#word2vec() : await file.#text(path);
      return file;
    } catch (error) {
      file?.close();
      throw new CorefError(
        "ERR_VECTORS",
        `${path} is not a readable word2vec or fastText file (.vec or .bin): ${messageOf(error)}.`,
      );
    }
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  #read(at: number, length: number): Buffer {
    const buffer = Buffer.alloc(length);
    return buffer.subarray(0, readSync(this.#descriptor, buffer, 0, length, at));
  }

  #floats(at: number, width: number): Vector {
    const bytes = this.#read(at, width * 4);
    return Float32Array.from({ length: width }, (_, i) => bytes.readFloatLE(i * 4));
  }

  /** The text from `at` to a byte, and the place after that byte. */
  #until(at: number, stop: number): [string, number] {
    const bytes = this.#read(at, 1024);
    const length = bytes.indexOf(stop);
    if (length < 0) throw new Error("it is cut short");
    return [bytes.toString("utf8", 0, length), at + length + 1];
  }

  async #text(path: string): Promise<WordVectors> {
    const rows = new Map<string, [start: number, length: number]>();
    let rest = Buffer.alloc(0);
    let at = 0;
    const index = (line: Buffer): void => {
      const space = line.indexOf(SPACE);
      const isHeader = at === 0 && /^\W*\d+ \d+\s*$/.test(line.toString());
      if (space > 0 && !isHeader) rows.set(line.toString("utf8", 0, space), [at + space, line.length - space]);
      at += line.length + 1;
    };
    for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) {
      rest = Buffer.concat([rest, chunk as Buffer]);
      for (let end = rest.indexOf(LINE_FEED); end >= 0; end = rest.indexOf(LINE_FEED)) {
        index(rest.subarray(0, end));
        rest = rest.subarray(end + 1);
      }
      if (rest.length > 1 << 20) throw new Error("a line is too long");
    }
    index(rest);
    const parse = (row: [number, number]): Vector =>
      Float32Array.from(
        this.#read(...row)
          .toString()
          .trim()
          .split(/\s+/),
        Number,
      );
    const [first] = rows.values();
    if (!first || parse(first).some(Number.isNaN)) throw new Error("expected a word and its numbers on each line");
    const width = parse(first).length;
    return (word) => {
      const vector = rows.has(word) ? parse(rows.get(word)!) : undefined;
      if (vector && (vector.length !== width || vector.some(Number.isNaN)))
        throw new CorefError("ERR_VECTORS", `${path}: the line for "${word}" does not have ${width} numbers.`);
      return vector;
    };
  }

  #word2vec(): WordVectors {
    let [header, at] = this.#until(0, LINE_FEED);
    const [count, width] = header.trim().split(" ").map(Number);
    if (!count || !width) throw new Error("its first line is not a count and a width");
    const rows = new Map<string, number>();
    for (let i = 0; i < count; i++) {
      const [word, start] = this.#until(at, SPACE);
      rows.set(word.trim(), start);
      at = start + width * 4;
    }
    if (at > this.#size) throw new Error("it is cut short");
    return (word) => (rows.has(word) ? this.#floats(rows.get(word)!, width) : undefined);
  }

  /** A word's vector is the mean of its own row, if it has one, and the rows of its character n-grams. */
  #fastText(): WordVectors {
    const header = this.#read(0, 92);
    const [width, buckets, shortest, longest, entries, words] = [8, 40, 44, 48, 64, 68].map((at) =>
      header.readInt32LE(at),
    ) as [number, number, number, number, number, number];
    const ids = new Map<string, number>();
    let at = header.length;
    for (let i = 0; i < entries; i++) {
      const [word, end] = this.#until(at, 0);
      if (i < words) ids.set(word, i);
      at = end + 9; // a count and a type
    }
    if (header.readBigInt64LE(84) >= 0n || this.#read(at, 1)[0] !== 0)
      throw new Error("quantised models are not supported");
    const matrix = at + 17;
    if (matrix + (words + buckets) * width * 4 > this.#size) throw new Error("it is cut short");
    return (word) => {
      const rows = ids.has(word) ? [ids.get(word)!] : [];
      const letters = Array.from(`<${word}>`);
      for (let from = 0; from < letters.length && buckets > 0; from++) {
        for (let length = shortest; length <= longest && from + length <= letters.length; length++) {
          const isBracket = length === 1 && (from === 0 || from === letters.length - 1);
          if (!isBracket) rows.push(words + (fastTextHash(letters.slice(from, from + length).join("")) % buckets));
        }
      }
      return rows.reduce<Vector | undefined>(
        (sum, row) => addTo(sum, this.#floats(matrix + row * width * 4, width), 1 / rows.length),
        undefined,
      );
    };
  }
}

/** FNV-1a over signed bytes. */
function fastTextHash(text: string): number {
  return Buffer.from(text).reduce((hash, byte) => Math.imul(hash ^ ((byte << 24) >> 24), 16777619), 2166136261) >>> 0;
}
