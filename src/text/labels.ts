import type { Time, Voice } from "./types.js";

/** A speaker's label at the start of a line. Places are indices into the line. */
export interface Label {
  readonly voice: Voice & { readonly speaker: string };
  /** Where the name starts. */
  readonly name: number;
  /** The character that stands for the colon after it. */
  readonly colon: number;
  readonly end: number;
}

const WORD = String.raw`\p{Lu}[\p{L}\p{M}'’-]{0,24}\.?`;
const PARTICLE = "(?:van|von|de|der|den|da|di|del|la|le|bin|al)";
const NUMBERED = String.raw`(?:[Ss]peaker|SPEAKER|spk|Sprecher|[SP])[_-]?\d{1,3}|user|assistant`;
const NAME = String.raw`${NUMBERED}|${WORD}(?:(?: ${PARTICLE}){0,2} ${WORD}){0,2}(?: \d{1,2})?`;
/** Where the rest of the line leaves no doubt, a name is whatever people call themselves. */
const ANY_NAME = String.raw`[^\s:<>\[\]]{1,30}(?: [^\s:<>\[\]]{1,30}){0,4}?`;
const ELAPSED = String.raw`\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?`;
const CLOCK = String.raw`${ELAPSED}(?:\s?[AaPp]\.?[Mm]\.?)?`;
const DATED = String.raw`\d{1,4}[./-]\d{1,2}[./-]\d{1,4}(?: ?, {0,3}| {1,3}|T)${CLOCK}Z?`;
const UNTIL = String.raw`(?: ?(?:-->|[-–]) ?${ELAPSED})?`;
/** What square brackets hold that is no speaker. */
const ASIDE = `Illustration|Footnote|Sidenote|Note|Aside|Enter|Exit|Exeunt|Fußnote|Music|Musik|MUSIC|Applause|APPLAUSE|Laugh\\w*|LAUGH\\w*|Lach\\w+|Sighs|Inaudible|Crosstalk|Silence|Pause`;
const ROLE = String.raw`(?: \([\p{L}/ ]{1,30}\))?`;
const COLON = String.raw`(?<colon>:)(?=\s|$)`;
const LINE_END = String.raw`(?=[ \t]*(?:[\r\n]|$))`;

const STYLES = [
  // <dana> …
  String.raw`(?:\[?(?<day>${DATED}|${CLOCK})\]? +)?<[ @+]?(?<name>[\p{L}_][\p{L}\p{N}_.|-]{0,30}|${NAME})(?<colon>>)(?= +\S)(?!.*</)`,
  // 09:00:12 From Dana Reyes to Everyone: …
  String.raw`(?<day>${CLOCK})\s+From +(?<name>${ANY_NAME})(?: +[Tt]o +[^:]{1,60}?)? ?${COLON}`,
  // 04/03/2025, 09:00 - Dana Reyes: …
  String.raw`\[?(?<day>${DATED})\]?(?: [-–])?\s+(?:~\s)?(?<name>${ANY_NAME})${COLON}`,
  // [00:00:06] Dana Reyes: …
  String.raw`[\[(](?<time>${CLOCK})${UNTIL}[\])](?: [-–])?\s+\[?(?<name>${ANY_NAME})\]?${COLON}`,
  String.raw`(?<time>${CLOCK})${UNTIL}(?: [-–])?\s+(?<name>${NAME})${COLON}`,
  // Dana Reyes (00:06): …
  String.raw`(?<name>${NAME})${ROLE} ?[\[(](?<time>${DATED}|${CLOCK})${UNTIL}[\])]${COLON}`,
  // Dana Reyes: …
  String.raw`(?<name>${NAME})${ROLE}${COLON}(?: ?[\[(](?<time>${CLOCK})[\])])?`,
  // [Dana Reyes] …
  String.raw`(?:[\[(](?<time>${CLOCK})${UNTIL}[\])] +)?\[(?!(?:${ASIDE})\b|.\])(?<name>${NAME})(?<colon>\])(?::| +(?=[^\s\p{Ll}])|(?<=[ \d]\S*) +(?=\S))`,
  // A line of its own: Dana Reyes  0:06
  String.raw`(?<name>${NAME})${ROLE}(?:,| [-–—|])?(?<gap>[ \t]+)(?:(?:Today|Yesterday) at )?(?<colon>)[\[(]?(?<time>${DATED}|${CLOCK})${UNTIL}[\])]?${LINE_END}`,
].map((style) => new RegExp(String.raw`^[\s\p{Cf}]*${style}`, "du"));

/** Passes over ordinary lines, so that prose pays for one test. */
const MAY_BE_LABELLED = /^[\s\p{Cf}]*[<[]|^[^:]{1,90}:/u;

/** `inTranscript` says that earlier lines had a name and a time, which tells "John 3:16" from a verse. */
export function labelOf(line: string, inTranscript = false): Label | undefined {
  if (!MAY_BE_LABELLED.test(line)) return undefined;
  const spaced = line.replace(/\u00a0/g, " ");
  for (const style of STYLES) {
    const match = style.exec(spaced);
    if (!match) continue;
    const { name, time, day, gap } = match.groups!;
    const mayBeVerse = gap === " " && /^\S+ [1-9]\d*:\d\d$/.test(match[0].trim());
    if (mayBeVerse && !inTranscript) return undefined;
    const places = match.indices!.groups!;
    const voice = { speaker: name!, time: day ?? (time === undefined ? undefined : timeOf(time)) };
    return { voice, name: places["name"]![0], colon: places["colon"]![0], end: match[0].length };
  }
  return undefined;
}

/** Seconds for "1:02:03.5" and "0:06". A date or a time of day stays as it is written. */
export function timeOf(written: string): Time {
  if (!/^\d+(?::\d+){1,2}(?:[.,]\d+)?$/.test(written)) return written;
  const seconds = written.split(":").reduce((sum, part) => sum * 60 + Number(part.replace(",", ".")), 0);
  return Math.round(seconds * 1000) / 1000;
}
