import type { TreeNode } from "../../../src/input/annotated.js";
import { isWord } from "../../../src/text/forms.js";
import type { Mention, Word } from "./corpus.js";

/** In the TIGER scheme: what belongs to a noun's phrase, and what may or may not. */
const BEFORE = /^(?:nk|ag|pnc)$/;
const AFTER = /^(?:nk|ag|pnc|pg)$/;
const DOUBTFUL = /^(?:rc|app|mnr|op|oc|par|cc)$/;
/** A longer phrase is more likely a wrong parse. */
const MAX_REACH = 10;

/** Gives mentions that are marked by their heads alone the phrases that a German parse has around them. */
export function withPhrases(
  mentions: readonly Mention[],
  words: readonly Word[],
  tree: readonly TreeNode[],
): Mention[] {
  const children = tree.map((): number[] => []);
  tree.forEach(({ parent }, at) => children[parent]?.push(at));
  const subtree = (at: number): number[] => [at, ...children[at]!.flatMap(subtree)];

  return mentions.map((mention) => {
    const { first, last, head, kind } = mention;
    if (kind === "pronoun") return { ...mention, phrase: { first, last } };
    if (!/^(?:NOUN|PROPN)$/.test(tree[head]!.tag)) return mention;
    const dependents = children.slice(first, last + 1).flat();
    const reach = (relation: RegExp, side: number): number[] =>
      dependents
        .filter((at) => (side < 0 ? at < first : at > last) && relation.test(tree[at]!.relation))
        .flatMap(subtree)
        .filter((at) => isWord(words[at]!.text));
    const [start, end] = [Math.min(first, ...reach(BEFORE, -1)), Math.max(last, ...reach(AFTER, 1))];
    // A name that follows its noun, as in "der Graf Anton", shares that noun's phrase.
    const { parent, relation } = tree[head]!;
    const followsNoun = relation === "nk" && parent < first && tree[parent]?.tag !== "ADP";
    const phrase = {
      first: first - start > MAX_REACH || followsNoun ? undefined : start,
      last: end - last > MAX_REACH || reach(DOUBTFUL, 1).length > 0 ? undefined : end,
    };
    return { ...mention, phrase };
  });
}
