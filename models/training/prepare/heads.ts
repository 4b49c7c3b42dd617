import { treeHead, type TreeNode } from "../../../src/input/annotated.js";
import { isCapitalised, isWord } from "../../../src/text/forms.js";
import type { Mention, Word } from "./corpus.js";

export type Span = Omit<Mention, "head">;

/** Gives each span a head word of its own. Where two would share one, the outer takes another word. */
export function withHeads(spans: readonly Span[], words: readonly Word[], tree: readonly TreeNode[]): Mention[] {
  const taken = new Set<number>();
  const innerFirst = spans.toSorted((a, b) => a.last - a.first - (b.last - b.first));
  return innerFirst
    .flatMap((span) => {
      const positions = Array.from({ length: span.last - span.first + 1 }, (_, i) => span.first + i);
      const head = [preferredHead(span, positions, words, tree), ...positions].find((at) => !taken.has(at));
      if (head === undefined) return [];
      taken.add(head);
      return [{ ...span, head }];
    })
    .sort((a, b) => a.head - b.head);
}

/** The syntactic head, but a coordination's conjunction and a name's last word. */
function preferredHead(span: Span, positions: number[], words: readonly Word[], tree: readonly TreeNode[]): number {
  const proper = positions.filter((at) => isWord(words[at]!.text));
  const root = treeHead(tree, span.first, span.last)!;
  if (!proper.includes(root) || proper.every((at) => isCapitalised(words[at]!.text))) return proper.at(-1) ?? root;
  const children = (relation: RegExp): number[] =>
    positions.filter((at) => tree[at]!.parent === root && relation.test(tree[at]!.relation));

  const conjunct = children(/^(?:conj|cj|cd)$/)[0];
  if (conjunct !== undefined) {
    const conjunction = positions.find((at) => at > root && tree[at]!.tag === "CCONJ");
    if (conjunction !== undefined) return conjunction;
  }
  return children(/^flat/).findLast((at) => isWord(words[at]!.text)) ?? root;
}
