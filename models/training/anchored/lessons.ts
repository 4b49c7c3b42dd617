/** Writes lessons as the tables that coref_training/anchored.py reads. */
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Decision, Evidence } from "../../../src/merge/anchored/decisions.js";
import { Random } from "../prepare/random.js";
import type { Lesson } from "./teacher.js";

/** Every row has room for so many features. */
const WIDTH = 112;
const ROWS_PER_WRITE = 4096;
/** A lesson that the pupil knows is kept only now and then, and counts for more. */
const KEPT = { least: 0.08, perDoubt: 8 };

/** One decision's options, a row each, and its questions. */
class Table {
  readonly columns = new Map<string, number>();
  /** Each is the number of options, whether "none" is right, a weight, and the index of its text. */
  readonly questions: number[][] = [];
  readonly #rows = new Float32Array(ROWS_PER_WRITE * WIDTH);
  #count = 0;

  constructor(readonly path: string) {}

  /** The first column says whether the option is right. */
  addRow(isRight: boolean, evidence: Evidence): void {
    const at = this.#count++ * WIDTH;
    this.#rows[at] = Number(isRight);
    for (const part of evidence) {
      for (const name in part) {
        if (!this.columns.has(name)) this.columns.set(name, this.columns.size + 1);
        if (this.columns.size >= WIDTH || !Number.isFinite(Number(part[name])))
          throw new Error(`Cannot write the feature ${name}.`);
        this.#rows[at + this.columns.get(name)!] = Number(part[name]);
      }
    }
    if (this.#count === ROWS_PER_WRITE) this.flush();
  }

  flush(): void {
    appendFileSync(
      this.path,
      new Uint8Array(this.#rows.buffer, 0, this.#count * WIDTH * Float32Array.BYTES_PER_ELEMENT),
    );
    this.#rows.fill(0);
    this.#count = 0;
  }
}

export class LessonWriter {
  readonly #folder: string;
  readonly #tables = new Map<Decision, Table>();
  readonly #texts: { name: string; source: string }[] = [];
  readonly #random = new Random(1);

  constructor(folder: string) {
    this.#folder = folder;
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
  }

  /** Returns what takes a text's lessons. */
  open({ name, source }: { name: string; source: string }): (lesson: Lesson) => void {
    const text = this.#texts.push({ name, source }) - 1;
    return ({ decision, shared, options, noneIsRight, weight, known }) => {
      const chance = Math.min(KEPT.least + KEPT.perDoubt * (1 - known), 1);
      if (!this.#random.chance(chance)) return;
      if (!this.#tables.has(decision)) this.#tables.set(decision, new Table(join(this.#folder, `${decision}.bin`)));
      const table = this.#tables.get(decision)!;
      table.questions.push([options.length, Number(noneIsRight), weight / chance, text]);
      for (const { evidence, isRight } of options) table.addRow(isRight, [...shared, ...evidence]);
    };
  }

  close(): void {
    const decisions = [...this.#tables].map(([name, table]) => {
      table.flush();
      return [name, { features: [...table.columns.keys()], questions: table.questions }] as const;
    });
    writeFileSync(
      join(this.#folder, "index.json"),
      JSON.stringify({ width: WIDTH, texts: this.#texts, decisions: Object.fromEntries(decisions) }),
    );
  }
}
