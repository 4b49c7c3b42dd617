import type { Link, Linkable, Mention } from "../../inference/mentions.js";
import type { Entity } from "../entity.js";
import { chooseLinks } from "../local.js";
import type { EntityMemory } from "../memory.js";
import type { MergeStrategy, Placement } from "../strategy.js";
import { addTo, mean } from "../vectors.js";
import { freshOnly } from "./fresh.js";

/** The most entities that a node of the tree passes up. The largest stay. */
const MAX_PER_NODE = 256;
/** The top level takes in every full subtree below it. */
const MAX_DEPTH = 8;

/** An entity as the linker sees it: its mean vector, standing where its most telling mention does. */
export interface Summary extends Linkable {
  readonly size: number;
  readonly rank: number;
}

type Node = (Summary & { readonly entity: Entity })[];

/** The likely antecedents of each entity of the right list, among those of the left. */
export type ListLinker = (left: readonly Linkable[], right: readonly Linkable[]) => Promise<Link[][]>;

export function summarise(mentions: readonly Mention[]): Summary {
  const rankOf = ({ kind }: Mention): number => ["pronoun", "noun", "name"].indexOf(kind);
  const telling = mentions.reduce((best, mention) => (rankOf(mention) > rankOf(best) ? mention : best));
  const vector = mean(mentions.map((mention) => mention.vector));
  return { position: telling.position, row: telling.row.slice(), vector, size: mentions.length, rank: rankOf(telling) };
}

/**
 * The second paper's pairwise tree, streamed like a binary counter: level n waits with the entities of 2^n windows
 * until a second such list arrives, and the merged list is carried up.
 */
export class HierarchicalMerge implements MergeStrategy {
  readonly #memory: EntityMemory;
  readonly #link: ListLinker;
  readonly #levels: (Node | undefined)[] = [];

  constructor(memory: EntityMemory, link: ListLinker) {
    this.#memory = memory;
    this.#link = link;
  }

  async place(placement: Placement): Promise<void> {
    let node: Node = freshOnly(placement).map((mentions) => ({
      ...summarise(mentions),
      entity: this.#memory.place(mentions),
    }));
    let level = 0;
    for (let left = this.#levels[0]; left; left = this.#levels[level]) {
      this.#levels[level] = undefined;
      node = await this.#merge(left, node);
      level = Math.min(level + 1, MAX_DEPTH);
    }
    this.#levels[level] = node;
  }

  async finish(): Promise<void> {
    let node: Node = [];
    for (const left of this.#levels.splice(0)) node = await this.#merge(left ?? [], node);
  }

  async #merge(...lists: [Node, Node]): Promise<Node> {
    const [left, right] = lists.map((list) =>
      list.filter(({ entity }) => entity.fate === "known").sort((a, b) => a.position - b.position),
    ) as [Node, Node];
    if (left.length === 0 || right.length === 0) return [...left, ...right];
    const links = await this.#link(left, right);
    const merged = new Map([...left, ...right].map((item) => [item.position, item]));
    const slots = new Map(left.map(({ position }) => [position, { position }]));
    const asked = right.map((item, i) => ({ ...item, links: links[i]! }));
    for (const { mention: item, antecedent } of chooseLinks(asked, (position) => slots.get(position))) {
      const slot = slots.get(antecedent);
      if (!slot) continue;
      slots.set(item.position, slot);
      const into = merged.get(slot.position)!;
      const size = into.size + item.size;
      const vector = addTo(addTo(undefined, into.vector, into.size / size), item.vector, item.size / size);
      const { position, row, rank } = item.rank > into.rank ? item : into;
      this.#memory.join(item.entity, into.entity);
      merged.delete(item.position);
      merged.set(slot.position, { entity: into.entity, position, row, rank, size, vector });
    }
    return [...merged.values()].sort((a, b) => b.size - a.size || b.position - a.position).slice(0, MAX_PER_NODE);
  }
}
