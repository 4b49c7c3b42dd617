import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { german } from "../../src/language/de/lexicon.js";
import { EmbeddingMerge } from "../../src/merge/papers/embedding.js";
import { HierarchicalMerge } from "../../src/merge/papers/hierarchical.js";
import { incrementalMerge } from "../../src/merge/papers/incremental.js";
import { neuralMerge } from "../../src/merge/papers/neural.js";
import { noMerge } from "../../src/merge/papers/none.js";
import { OverlapMerge } from "../../src/merge/papers/overlap.js";
import { StringMerge } from "../../src/merge/papers/string.js";
import { VectorFile } from "../../src/merge/papers/word-vectors.js";
import { cosine } from "../../src/merge/vectors.js";
import { folderWith } from "../support/cli.js";
import { expectContract } from "../support/contract.js";
import { clusters, eventsOf, script } from "../support/script.js";

const merged = async (text, strategy, more = {}) => clusters(await eventsOf(text, { strategy, reach: false, ...more }));

test("none keeps windows apart", async () => {
  expect(await merged("{Ann|a} sat. §{Ann|a} hid {her|a} face.", noMerge)).toEqual(["Ann", "Ann, her"]);
});

describe("string", () => {
  test("gives the seven entities of the thesis's example (Tables 4.1 and 4.2)", async () => {
    const split = (entities) =>
      entities.flatMap((strings, id) => strings.split(",").map((text) => `{${text}|${id}}.\n\n`)).join("");
    const first = split([
      "Alexander,ihm,Herr von Norbeck,Alexander,Herr von Norbeck,ihm,er,seinem,seines,sich,er,Alexander,ihn,seinen,sein,ihn,Freund,seines,seinen",
      "ich,wer,Linovsky,Ich,er,sein,er,sich,Gemahls,er,sein,ihm,er,Herr von Linovsky",
      "meine,dir,Erna,Erna,ich,ich,sie,ihr,du,ich,Erna,sie",
      "seines,Wundarzt,er,Wundarzt",
      "Kinder,Kindern",
      "uns,unserm",
    ]);
    const second = split([
      "seiner,ihm,Alexander,ihn,sich,ihm,seines,seinem,ihm,sich,seine,Alexander,dieser,seinen,ihm,seine,ihm,seinen,Leidenden,er",
      "Linovsky,sein,er,Linovsky",
      "ihrer,sie,Sie,sie,sie,sich,Erna",
      "er,Arztes,der,seiner,Arzt,Chirurgus",
    ]);
    const result = await merged(`${first}§${second}`, (memory) => new StringMerge(memory, true), { language: german });
    expect(result.map((cluster) => cluster.split(", ").length)).toEqual([39, 18, 19, 4, 2, 2, 6]);
  });

  test("lets pronouns decide only when asked", async () => {
    const text = "{Ann|a} said {she|a} ran. §{Bea|b} said {she|b} sat.";
    expect(await merged(text, (memory) => new StringMerge(memory, true))).toEqual(["Ann, she, Bea, she"]);
    expect(await merged(text, (memory) => new StringMerge(memory, false))).toEqual(["Ann, she", "Bea, she"]);
  });
});

test("overlap joins what shares tokens in the repeated sentences, one to one", async () => {
  const [first, second] = script("{Ann|a} ran. {She|a} hid {her|a} hat and {her|a} bag. §{She|x} saw {him|y}.").windows;
  const repeated = first!.mentions.slice(1).map((mention, i) => ({
    ...mention,
    links: i === 1 ? [{ position: first!.mentions[1]!.position, score: 1 }] : [],
  }));
  second!.mentions[0]!.links = [{ position: repeated[1]!.position, score: 1 }];
  second!.mentions[1]!.links = [{ position: repeated[2]!.position, score: 1 }];
  expect(await merged([first, { ...second, repeated }], (memory) => new OverlapMerge(memory))).toEqual([
    "Ann, She, her, her, She",
    "him",
  ]);
});

test("embedding joins only the closest local entity over the threshold", async () => {
  const vectors = { Ann: [1, 0], Annie: [1, 0.1], Anna: [1, 0.2], Bob: [0, 1] };
  const strategy = (memory) =>
    new EmbeddingMerge(memory, (word) => vectors[word] && Float32Array.from(vectors[word]), 0.9);
  expect(await merged("{Ann|a} sat. §{Anna|b}, {Annie|c}, {Bob|d} and {Zed|e} came.", strategy)).toEqual([
    "Ann, Annie",
    "Anna",
    "Bob",
    "Zed",
  ]);
});

describe("the incremental model", () => {
  /** Scores by the script's vectors, which are equal for ids with the same first letter. */
  const list = () => {
    const states = new Map();
    return {
      embed: (mention) => mention.vector,
      blend: (kept) => kept,
      evict() {},
      forget() {},
      update: (entity, vector) => states.set(entity, vector),
      scores: (vector) => [...states].map(([entity, state]) => [entity, cosine(vector, state) - 0.5]),
    } as never;
  };
  const text = "{Ann|a1} sat. §{Annie|a2} met {Anna|a3} and {Bob|b}.";
  test("takes mention by mention", async () =>
    expect(await merged(text, (memory) => incrementalMerge(memory, list()))).toEqual(["Ann, Annie, Anna", "Bob"]));
  test.each(["mean", "gated"] as const)("takes local entities one to one, with %s pooling", async (pooling) => {
    expect(await merged(text, (memory) => neuralMerge(memory, list(), pooling))).toEqual(["Ann, Annie", "Anna", "Bob"]);
  });
});

test("hierarchical merges like a binary counter, and announces its joins", async () => {
  const calls: number[][] = [];
  const link = async (left, right) => {
    calls.push([left.length, right.length]);
    return right.map(({ vector }) =>
      left.filter((other) => cosine(vector, other.vector) > 0.9).map(({ position }) => ({ position, score: 1 })),
    );
  };
  const events = await eventsOf("{Ann|a} sat. §{Bob|b} ran. §{Ann|a} hid. §{Cy|c} won. §{Bob|b} fell.", {
    strategy: (memory) => new HierarchicalMerge(memory, link),
    reach: false,
  });
  expect(calls).toEqual([
    [1, 1],
    [1, 1],
    [2, 2],
    [3, 1],
  ]);
  expect(clusters(events)).toEqual(["Ann, Ann", "Bob, Bob", "Cy"]);
  expect(events.filter(({ type }) => type === "merge")).toHaveLength(2);
  expectContract(events);
});

describe("vector files", () => {
  const floats = (...values) => Buffer.from(Float32Array.from(values).buffer);
  const open = async (name, content) => {
    const path = join(folderWith(), name);
    writeFileSync(path, content);
    return VectorFile.open(path);
  };

  test.each([
    ["a.vec", "2 2\r\nkönig 1 2 \r\nfrau 3 4"],
    ["a.bin", Buffer.concat([Buffer.from("2 2\nkönig "), floats(1, 2), Buffer.from("\nfrau "), floats(3, 4)])],
  ])("reads %s", async (name, content) => {
    const file = await open(name, content);
    expect(["könig", "frau", "kind"].map((word) => file.vectorOf(word) && [...file.vectorOf(word)!])).toEqual([
      [1, 2],
      [3, 4],
      undefined,
    ]);
    file.close();
  });

  test("builds fastText vectors from n-grams", async () => {
    const header = Buffer.alloc(92);
    for (const [at, value] of [
      [0, 793712314],
      [4, 12],
      [8, 1],
      [40, 1],
      [44, 3],
      [48, 3],
      [64, 1],
      [68, 1],
      [84, -1],
      [88, -1],
    ])
      header.writeInt32LE(value!, at);
    const file = await open("a.bin", Buffer.concat([header, Buffer.from("ab\0"), Buffer.alloc(9 + 17), floats(9, 3)]));
    expect([file.vectorOf("ab")![0], file.vectorOf("xy")![0]]).toEqual([5, 3]);
    file.close();
  });

  test.each([
    ["a.vec", "some words here"],
    ["a.bin", "5 300\nab "],
  ])("refuses a bad %s", (name, content) => expect(open(name, content)).rejects.toMatchObject({ code: "ERR_VECTORS" }));
});
