import { Tokenizer } from "@huggingface/tokenizers";
import { detach } from "../text/forms.js";
import type { Sentence } from "../text/types.js";

const MAX_SUBWORDS_PER_WORD = 8;
/** Each of the cache's two generations holds this many words. A long novel has about 20,000. */
const CACHE_GENERATION = 20_000;

/** A model's tokenizer, applied word by word, since it gives no offsets. */
export class Subwords {
  /** The ids that go before and after every piece. */
  readonly opening: number;
  readonly closing: number;
  readonly #tokenizer: Tokenizer;
  readonly #unknown: number;
  #recent = new Map<string, readonly number[]>();
  #older = new Map<string, readonly number[]>();

  /** `definition` is the content of a Hugging Face tokenizer.json. */
  constructor(definition: object) {
    // With no added tokens, "[SEP]" in a user's text is ordinary text.
    this.#tokenizer = new Tokenizer({ ...definition, added_tokens: [] }, {});
    const [opening, closing] = this.#tokenizer.encode("").ids;
    this.opening = opening!;
    this.closing = closing!;
    this.#unknown = this.#tokenizer.model!.unk_token_id!;
  }

  /** At least one id. */
  of(form: string): readonly number[] {
    const known = this.#recent.get(form);
    if (known) return known;
    const ids = this.#older.get(form) ?? this.#encode(form);
    if (this.#recent.size >= CACHE_GENERATION) [this.#older, this.#recent] = [this.#recent, new Map()];
    this.#recent.set(detach(form), ids);
    return ids;
  }

  count(sentence: Sentence): number {
    return sentence.tokens.reduce((sum, token) => sum + this.of(token.form).length, 0);
  }

  #encode(form: string): number[] {
    const { ids } = this.#tokenizer.encode(form, { add_special_tokens: false });
    if (ids.length === 0) return [this.#unknown];
    return ids.length > MAX_SUBWORDS_PER_WORD ? [...ids.slice(0, MAX_SUBWORDS_PER_WORD - 1), ids.at(-1)!] : ids;
  }
}
