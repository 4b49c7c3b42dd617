import { PASSAGE_ROW, PASSAGE_VECTOR_WIDTH } from "./features.js";
import type { Link, Linkable, Mention } from "./mentions.js";
import type { LinkTask, Run } from "./tasks.js";

/** Less likely links are dropped. */
const MIN_SCORE = 0.002;
/** The graph cannot take an empty table. */
const NO_PASSAGE: Linkable = {
  position: 0,
  vector: new Float32Array(PASSAGE_VECTOR_WIDTH),
  row: new Int32Array(PASSAGE_ROW.width),
};

export interface LinkRequest extends Pick<LinkTask, "folder" | "graph"> {
  /** Earlier mentions, which are only candidates. */
  readonly context: readonly Linkable[];
  readonly mentions: readonly Linkable[];
  readonly passages: readonly Linkable[];
}

/** Runs the linker: the likely antecedents of each mention, and the likely speakers of each passage. */
export async function link(run: Run, request: LinkRequest): Promise<{ antecedents: Link[][]; speakers: Link[][] }> {
  const { folder, graph, context, mentions } = request;
  const all = [...context, ...mentions];
  if (all.length === 0 || mentions.length + request.passages.length === 0) return { antecedents: [], speakers: [] };
  const passages = request.passages.length > 0 ? request.passages : [NO_PASSAGE];
  const firstAsked = Math.min(context.length, all.length - 1);
  const linked = await run({
    type: "link",
    folder,
    graph,
    firstAsked,
    vectors: stack(
      Float32Array,
      all.map((mention) => mention.vector),
    ),
    mentions: stack(
      Int32Array,
      all.map((mention) => mention.row),
    ),
    passageVectors: stack(
      Float32Array,
      passages.map((passage) => passage.vector),
    ),
    passageRows: stack(
      Int32Array,
      passages.map((passage) => passage.row),
    ),
  });
  const linksOf = (items: readonly Linkable[], targets: Int32Array, scores: Float32Array): Link[][] =>
    items.map((_, i) => {
      const width = scores.length / items.length;
      const links: Link[] = [];
      for (let at = i * width; at < (i + 1) * width; at++)
        if (scores[at]! >= MIN_SCORE) links.push({ position: all[targets[at]!]!.position, score: scores[at]! });
      return links;
    });
  return {
    antecedents: linksOf(mentions, linked.antecedents, linked.antecedentScores),
    speakers: linksOf(request.passages, linked.speakers, linked.speakerScores),
  };
}

/**
 * The corpora of novels leave things unmarked, so in such text the model is too ready to call "it" new. Where it is sure
 * that the word refers to something, the odds of that being new are cut. Tuned on GUM dev.
 */
const THING_PRIOR = { sureness: 0.85, newOdds: 0.15 };

export function withThingPrior({ pronoun, labels }: Mention, links: Link[]): Link[] {
  const isThing = pronoun === "it" || (pronoun === "they" && labels.at(-1)! > 0.5);
  if (!isThing || 1 - labels[0]! < THING_PRIOR.sureness) return links;
  const linked = links.reduce((sum, { score }) => sum + score, 0);
  const total = linked + Math.max(1 - linked, 0) * THING_PRIOR.newOdds;
  return links.map(({ position, score }) => ({ position, score: score / total }));
}

function stack<T extends Float32Array | Int32Array>(Table: new (length: number) => T, rows: readonly T[]): T {
  const width = rows[0]!.length;
  const table = new Table(rows.length * width);
  rows.forEach((row, i) => table.set(row, i * width));
  return table;
}
