import { Readable } from "node:stream";
import type { Engine } from "../engine.js";
import { CorefError } from "../errors.js";
import type { CorefEvent } from "../events.js";
import type { AnnotatedDocument, AnnotatedMention, AnnotatedSentence } from "../input/annotated.js";
import { corpusReader } from "../input/corpus.js";
import { readBytes } from "../input/files.js";
import { inputByExtension } from "../input/kinds.js";
import { CLOSE, type Pause } from "../items.js";
import type { Settings } from "../options.js";
import { Collector, mentionsInOrder, type Resolution } from "../output/collector.js";
import { resolution } from "../pipeline.js";
import { compose } from "../streams.js";
import type { RawSentence } from "../text/types.js";
import { compare, type Rules } from "./matching.js";
import type { Counts } from "./metrics.js";

const CUT: Pause = { type: "pause", long: true };

export async function readCorpus(
  paths: readonly string[],
  { input, encoding }: Pick<Settings, "input" | "encoding">,
): Promise<AnnotatedDocument[]> {
  const documents: { id: string; sentences: AnnotatedSentence[] }[] = [];
  for (const path of paths) {
    const reader = corpusReader(
      input === "conllu" || (input !== "conll" && inputByExtension(path) === "conllu") ? "conllu" : "conll",
      path,
      encoding,
    );
    const take = async (items: ReturnType<typeof reader.flush>): Promise<void> => {
      for (const item of await items) {
        if (item.type === "open") documents.push({ id: item.doc, sentences: [] });
        else if (item.type === "raw-sentence") documents.at(-1)!.sentences.push(item);
      }
    };
    for await (const chunk of readBytes(path)) await take(reader.push(chunk));
    await take(reader.flush());
  }
  return documents;
}

export function mentionsIn({ sentences }: AnnotatedDocument): AnnotatedMention[] {
  return sentences.flatMap(({ mentions }) => mentions);
}

export function scoreDocument(key: AnnotatedDocument, response: readonly AnnotatedMention[], rules: Rules): Counts {
  const tree = key.sentences.every((sentence) => sentence.tree)
    ? key.sentences.flatMap((sentence) => sentence.tree!)
    : [];
  return compare(mentionsIn(key), response, rules, tree);
}

/** Each key document's response. They are paired by name or, if no name is shared, by order. */
export function pairResponses(
  keys: readonly AnnotatedDocument[],
  responses: readonly AnnotatedDocument[],
): AnnotatedMention[][] {
  const named = new Map(responses.map((document) => [document.id, document]));
  const byOrder =
    keys.length === responses.length && (named.size < responses.length || !keys.some(({ id }) => named.has(id)));
  const tokensIn = ({ sentences }: AnnotatedDocument): number =>
    sentences.reduce((sum, { tokens }) => sum + tokens.length, 0);
  return keys.map((key, i) => {
    const response = byOrder ? responses[i] : named.get(key.id);
    if (!response) throw new CorefError("ERR_EVAL", `The response has no document ${key.id}.`);
    if (tokensIn(key) === tokensIn(response)) return mentionsIn(response);
    const problem = `${key.id} has ${tokensIn(key)} tokens in the key and ${tokensIn(response)} in the response`;
    throw new CorefError("ERR_EVAL", `${problem}. Make the response from the key's own tokens.`);
  });
}

/** The indices of the sentences that start a new part, for `parts` parts of about equal length. */
export function cutPoints(sentences: readonly Pick<RawSentence, "tokens">[], parts: number): Set<number> {
  const total = sentences.reduce((sum, { tokens }) => sum + tokens.length, 0);
  let before = 0;
  const partOf = sentences.map(({ tokens }) =>
    Math.floor((((before += tokens.length) - tokens.length / 2) / total) * parts),
  );
  return new Set(partOf.flatMap((part, i) => (i > 0 && part !== partOf[i - 1] ? [i] : [])));
}

/** Runs the pipeline on the documents' tokens. `splits` cuts each into that many windows, if `window` allows. */
export async function resolveCorpus(
  engine: Engine,
  settings: Settings,
  documents: readonly { id: string; sentences: readonly RawSentence[] }[],
  splits = 1,
): Promise<AnnotatedMention[][]> {
  const items = documents.flatMap(({ id, sentences }) => {
    const cuts = cutPoints(sentences, splits);
    return [
      { type: "open", doc: id },
      ...sentences.flatMap((sentence, i) => (settings.live || cuts.has(i) ? [CUT, sentence] : [sentence])),
      CLOSE,
    ];
  });
  const collector = new Collector();
  const responses: AnnotatedMention[][] = [];
  for await (const event of Readable.from(items).pipe(
    compose(...resolution(engine, { ...settings, offsets: "utf16" })),
  )) {
    for (const resolved of collector.push(event as CorefEvent))
      responses.push(byTokens(resolved, documents[responses.length]!.sentences));
  }
  return responses;
}

export function byTokens(
  resolved: Resolution,
  sentences: readonly Pick<RawSentence, "text" | "tokens">[],
): AnnotatedMention[] {
  const [starts, ends] = [new Map<number, number>(), new Map<number, number>()];
  let offset = 0;
  for (const { text, tokens } of sentences) {
    for (const { from, to } of tokens) ends.set(offset + to, starts.set(offset + from, starts.size).size - 1);
    offset += text.length;
  }
  return mentionsInOrder(resolved).map(({ entity, mention }) => ({
    entity: `${entity.id}`,
    first: starts.get(mention.start)!,
    last: ends.get(mention.end)!,
    head: starts.get(mention.head),
  }));
}
