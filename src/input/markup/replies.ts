import { stripVTControlCharacters } from "node:util";
import { addressParser, decodeWords } from "postal-mime";
import type { Voice } from "../../text/types.js";

const ATTRIBUTIONS = [
  /^(?:Am\s.*\s)?schrieb\s+(?:am\s.*?\d\d:\d\d\s+)?(?<author>.+?)\s*:$/,
  /^(?<author>.+?)\s+schrieb(?:\s+am\s.*)?:$/,
  /^On\s.*(?:\d(?:\s?[AaPp]\.?[Mm]\.?)?(?:\s\(?[A-Z]{3,4}\)?)?,?|^On\s[^,\d]*,)\s+(?<author>[^\d\s].*?),?\s+wrote:$/,
  /^(?:On\s[^,]*,\s+)?(?<author>.+?)\s+(?:wrote|writes)(?:\s+on\s.*)?:$/,
];
const ADDRESS = /\s*(?:<[^<>]*>|\[mailto:[^\]]*\])+>?/g;
const QUOTED_FIELD = /^\*?(From|Von|To|An|Cc|Sent|Gesendet|Date|Datum|Subject|Betreff|Importance|Reply-To):\*?\s+(.*)$/;
const DIVIDER = /^(?:[-_]{2,}.*[-_]{2,}|Begin forwarded message:)$/;
const MAX_ATTRIBUTION_LENGTH = 300;

/** The name of the one person in an address field, or undefined if it has several or none. */
export function personIn(field: string | undefined): string | undefined {
  const people = addressParser((field ?? "").slice(0, 2000).replace(/\[mailto:([^\]]*)\]/g, "<$1>"), { flatten: true });
  // Outlook writes "Baker, Tom <…>" without quote marks, which parses as two.
  const isTurned = people.length === 2 && !people[0]!.address && !people[0]!.name.includes(" ");
  if (people.length !== 1 && !isTurned) return undefined;
  const name = decodeWords(people.map((person) => person.name).join(", "))
    .replace(/^['"]|['"]$/g, "")
    .replace(/\s+/g, " ")
    .trim();
  if (name !== "" && !name.includes("@")) return name.replace(/^([^,]+), ([^,]+)$/, "$2 $1");
  const account = (people[0]!.address || name).replace(/[@+].*/, "");
  return account.replace(/[._]+/g, " ").replace(/(?<=^| )\p{Ll}/gu, (letter) => letter.toUpperCase()) || undefined;
}

/** Follows who wrote each line of a mail's text, through the replies and forwarded mails that it quotes. */
export class Authors {
  /** By the number of ">" marks. */
  readonly #voices: Voice[];
  #lastLine = "";
  #inHeader = false;
  #quotesWhole = false;

  constructor(sender: Voice) {
    this.#voices = [sender];
  }

  /** Whether the text from here on is an earlier mail, quoted with no marks. */
  get quotesWhole(): boolean {
    return this.#quotesWhole;
  }

  /** The voice of a line without its marks, or undefined if it is part of a quoted mail's header. */
  push(line: string, depth: number): Voice | undefined {
    const [text, before] = [stripVTControlCharacters(line).trim(), this.#lastLine];
    this.#lastLine = text.slice(0, MAX_ATTRIBUTION_LENGTH);
    // With nothing said of its author, a quotation is from whom the reply goes to.
    for (let at = this.#voices.length; at <= depth; at++)
      this.#voices[at] = {
        speaker: this.#voices[at - 1]!.addressee ?? `Quoted ${at}`,
        addressee: this.#voices[at - 1]!.speaker,
      };
    if (DIVIDER.test(text) || this.#readsHeader(text, before, depth)) return undefined;

    const voice = this.#voices[depth]!;
    const author = text.endsWith(":")
      ? authorIn(/^(?:On|Am) /.test(before) && !/^(?:On|Am) /.test(text) ? `${before} ${text}` : text)
      : undefined;
    if (author !== undefined)
      this.#voices.splice(depth + 1, Infinity, {
        speaker: author,
        addressee: author === voice.speaker ? voice.addressee : voice.speaker,
      });
    return voice;
  }

  #readsHeader(text: string, before: string, depth: number): boolean {
    const [, name = "", value] = QUOTED_FIELD.exec(text) ?? [];
    const opens = /^(?:From|Von)$/.test(name) && (before === "" || DIVIDER.test(before));
    this.#inHeader = opens || (this.#inHeader && name !== "");
    if (!this.#inHeader) return false;
    const voice = this.#voices[depth]!;
    if (opens) this.#voices.splice(depth, Infinity, { speaker: personIn(value) ?? value });
    else if (/^(?:To|An)$/.test(name)) this.#voices[depth] = { ...voice, addressee: personIn(value) };
    else if (/^(?:Sent|Gesendet|Date|Datum)$/.test(name)) this.#voices[depth] = { ...voice, time: value };
    this.#quotesWhole = true;
    return true;
  }
}

function authorIn(line: string): string | undefined {
  if (line.length > MAX_ATTRIBUTION_LENGTH) return undefined;
  const named = line.replace(ADDRESS, "");
  for (const text of [named, line.replace(/[<>]/g, "")]) {
    const author = ATTRIBUTIONS.map((pattern) => pattern.exec(text)?.groups?.["author"]).find(Boolean);
    if (author !== undefined && !/^(?:On|Am) |^[AP]M$|^(?:I|you|he|she|they|we)$/i.test(author))
      return personIn(author);
  }
  return undefined;
}
