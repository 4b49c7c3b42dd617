import type { EntityClass } from "../../events.js";
import { fold } from "../../text/forms.js";
import { entityKey } from "../../text/key.js";
import type { Measure } from "../../text/offsets.js";
import { applied, overlaps, type Edit } from "../rewrite/edits.js";
import type { Planned } from "../rewrite/planner.js";
import { countWords, offsetOf, textOf, type Part } from "./parts.js";

/** How far into a turn its own label may stand, after a time stamp. */
const LABEL_REACH = 30;

export interface ChunkEntity {
  readonly entity: number;
  readonly key: string;
  readonly name: string;
  readonly class: EntityClass;
}

/** Its `entity` is null where it adds a speaker's label, and no mention shows whose that is. */
export type ChunkEdit = Omit<Edit, "entity"> & { readonly entity: number | null };

export interface ChunkBody {
  /** Offsets into the source. */
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** Their `resolvedStart` counts into this chunk's text. */
  readonly edits: readonly ChunkEdit[];
  /** The named entities that it mentions, in that order. */
  readonly entities: readonly ChunkEntity[];
}

/** Puts one chunk together, and gives the first mention of each entity in it the full name. */
export class ChunkBuilder {
  /** Each with the words that the chunk had before it. */
  readonly parts: { readonly part: Part; readonly before: number }[] = [];
  readonly #size: number;
  readonly #measure: Measure;
  readonly #edits: ChunkEdit[] = [];
  readonly #entities = new Map<string, ChunkEntity>();
  /** The entities that a reader of the chunk already knows: by key, or by id if they have no name. */
  readonly #told = new Set<string | number>();
  #text = "";
  #length = 0;
  #words = 0;
  #speaker: string | undefined;

  constructor(size: number, measure: Measure) {
    this.#size = size;
    this.#measure = measure;
  }

  get room(): number {
    return this.#size - this.#words;
  }

  /** Adds a part and gives 0, or gives the number of words by which it is too long. `asItIs` adds no names. */
  add(whole: Part, asItIs = false): number {
    const lead = this.#text === "" ? textOf(whole).search(/\S|$/) : 0;
    const part = { ...whole, from: whole.from + lead };
    const { read } = part.plan;
    const mentions = part.plan.mentions.filter(
      ({ mention: { kind, head }, isSure }) => (isSure || kind === "name") && holds(part, head, head),
    );
    const label = asItIs ? undefined : this.#labelFor(part, mentions);
    const told = new Set<string | number>(label ? [entityKey(label.name)] : []);
    const chosen = this.#choose(part, mentions, told, !asItIs && !part.isHeading);

    const from = label?.from ?? part.from;
    const opening = read.text.slice(part.from, from) + (label ? `${label.name}: ` : "");
    const resolvedStart = this.#length + this.#measure(opening);
    const { text, edits } = applied({ sentence: read, from, to: part.to, resolvedStart }, chosen, this.#measure);
    const words = countWords(opening + text);
    if (words > this.room) return words - this.room;

    if (label) {
      const { start, name, entity } = label;
      const replacement = `${name}: `;
      this.#edits.push({
        start,
        end: start,
        text: "",
        replacement,
        resolvedStart: resolvedStart - this.#measure(replacement),
        entity,
        source: null,
      });
    }
    this.#edits.push(...edits);
    for (const id of told) this.#told.add(id);
    for (const planned of mentions) if (!isInName(planned, mentions)) this.#list(planned);
    // White space before a chunk's first word is no part of it, and may be of any length.
    if (words > 0 || this.parts.length > 0) this.parts.push({ part, before: this.#words });
    if (words > 0) this.#speaker = read.speaker;
    this.#text += opening + text;
    this.#length = resolvedStart + this.#measure(text);
    this.#words += words;
    return 0;
  }

  /** Undefined if it has no words. */
  finish(): ChunkBody | undefined {
    const [first, last] = [this.parts[0]?.part, this.parts.findLast(({ part }) => /\S/.test(textOf(part)))?.part];
    if (!first || !last) return undefined;
    return {
      start: offsetOf(first.plan, first.from, "start", this.#measure),
      end: offsetOf(last.plan, last.from + textOf(last).trimEnd().length, "end", this.#measure),
      text: this.#text.trimEnd(),
      edits: this.#edits,
      entities: [...this.#entities.values()],
    };
  }

  /** Each entity's first mention that can take its name, or else a gloss. `told` gains those whom the part names. */
  #choose(part: Part, mentions: readonly Planned[], told: Set<string | number>, mayChange: boolean): Planned[] {
    const glosses = mentions.flatMap((planned) => (planned.gloss ? [{ ...planned, changes: [planned.gloss] }] : []));
    const chosen: Planned[] = [];
    for (const planned of [...mentions, ...glosses]) {
      const { changes, role } = planned;
      const id = identityOf(planned);
      // "Ann thinks I should" would read as two people.
      if (this.#told.has(id) || told.has(id) || role === "speaker") continue;
      const fits = changes.length > 0 && changes.every(({ first, last }) => holds(part, first, last));
      const isChosen = mayChange && fits && !overlaps(planned, chosen);
      if (isChosen) chosen.push(planned);
      if (isChosen || role === "full") told.add(id);
    }
    return chosen;
  }

  #list({ entity: { entity, name, kind, class: type }, isDate }: Planned): void {
    if (kind === "name" && !isDate)
      this.#entities.set(entityKey(name), { entity, key: entityKey(name), name, class: type });
  }

  /** Who speaks, where a turn starts in an earlier chunk or its label is in the markup. */
  #labelFor(part: Part, mentions: readonly Planned[]): Label | undefined {
    const { speaker, tokens, text } = part.plan.read;
    const token = tokens.find(({ from }) => part.from <= from && from < part.to);
    if (speaker === undefined || speaker === this.#speaker || !token) return undefined;
    const opening = fold(text.slice(part.from, token.from + LABEL_REACH + speaker.length));
    const isLabelled = opening
      .split(fold(speaker))
      .slice(1)
      .some((rest) => /^\s*(?:[:>.(\]]|$)|^ ?\d/.test(rest));
    if (isLabelled) return undefined;
    const own = mentions.find(
      ({ entity }) => entity.kind === "name" && fold(entity.name).includes(fold(speaker)),
    )?.entity;
    return { from: token.from, start: token.start, name: own?.name ?? speaker, entity: own?.entity ?? null };
  }
}

interface Label {
  readonly from: number;
  readonly start: number;
  readonly name: string;
  readonly entity: number | null;
}

function holds({ plan: { read }, from, to }: Part, first: number, last: number): boolean {
  return from <= read.tokens[first]!.from && read.tokens[last]!.to <= to;
}

/** As "Regional Poverty" is in "the Regional Poverty Alliance". */
function isInName({ mention }: Planned, all: readonly Planned[]): boolean {
  return all.some(
    ({ mention: outer }) =>
      outer !== mention && outer.kind === "name" && outer.first <= mention.first && mention.last <= outer.last,
  );
}

function identityOf({ entity }: Planned): string | number {
  return entity.kind === "name" ? entityKey(entity.name) : entity.entity;
}
