import { detach, fold } from "../../text/forms.js";
import type { Draft, Drafts } from "./draft.js";
import { follow } from "./equate.js";

/** The most aliases, and firms, that a document's reading remembers. The oldest go first. */
const MAX_TERMS = 2000;

interface Term {
  readonly forms: readonly string[];
  readonly labels: Float32Array;
  readonly isFirm: boolean;
  /** Of its latest use. */
  position: number;
}

function remember<Value>(known: Map<string, Value>, key: string, value: Value): void {
  known.delete(key);
  known.set(detach(key), value);
  if (known.size > MAX_TERMS) known.delete(known.keys().next().value!);
}

/** What a document has defined: its acronyms and terms, and which of its names are firms. */
export class Terms {
  readonly firms = new Map<string, true>();
  /** By their last word. */
  readonly #terms = new Map<string, Term[]>();

  define({ sentence, from, to, labels, isFirm = false, position }: Draft): void {
    const forms = sentence.tokens.slice(from, to + 1).map(({ form }) => detach(form));
    const others = (this.#terms.get(forms.at(-1)!) ?? []).filter((term) => term.forms.join() !== forms.join());
    remember(this.#terms, forms.at(-1)!, [{ forms, labels, isFirm, position }, ...others.slice(0, 7)]);
  }

  /** A firm is also known by its first word. */
  addFirm({ label }: Draft): void {
    for (const name of new Set([label, label.split(/,? /)[0]!])) remember(this.firms, fold(name), true);
  }

  /** Makes each use of a term a name, and the same as the last use, if that is not before `horizon`. */
  apply(drafts: Drafts, horizon: number): void {
    if (this.#terms.size === 0) return;
    for (const [to, { form }] of drafts.sentence.tokens.entries()) {
      for (const term of this.#terms.get(form) ?? []) {
        const from = to - term.forms.length + 1;
        const use = term.forms.every((own, i) => drafts.form(from + i) === own) && this.#useAt(drafts, from, to);
        if (!use) continue;
        Object.assign(use, { isAlias: true, labels: term.labels, isFirm: term.isFirm });
        if (term.position >= horizon) follow(use, term.position);
        term.position = use.position;
        break;
      }
    }
  }

  /** Undefined where the words are part of another name, as in "Company Secretary", or are being defined anew. */
  #useAt(drafts: Drafts, from: number, to: number): Draft | undefined {
    const isInName = drafts.mentions.some(
      (other) => other.kind === "name" && other.from <= from && to <= other.to && other.to - other.from > to - from,
    );
    const isIndefinite =
      /^(?:an?|any|each|another|eine?)$/.test(drafts.word(from - 1)) && !/^\p{Ll}/u.test(drafts.form(to + 1));
    const isDefinition =
      /\( (?:\S+ ){0,2}(?:" )?$/.test(`${drafts.phrase(from - 4, from - 1)} `) && /^[")]$/.test(drafts.word(to + 1));
    return isInName || isIndefinite || isDefinition ? undefined : drafts.name(from, to, () => true);
  }
}
