import { CorefError } from "./errors.js";
import { ENTITY_CLASSES, type EntityClass } from "./events.js";
import { DEVICES, type Device } from "./devices.js";
import { LANGUAGE_CODES } from "./language/language.js";
import { checkCast, type Character } from "./cast.js";
import { OFFSET_UNITS, type OffsetUnit } from "./text/offsets.js";

export const CHOICES = {
  input: [
    "auto",
    "text",
    "markdown",
    "html",
    "xml",
    "epub",
    "docx",
    "pdf",
    "vtt",
    "srt",
    "messages",
    "eml",
    "csv",
    "tsv",
    "jsonl",
    "json",
    "conll",
    "conllu",
    "events",
  ],
  lang: ["auto", ...LANGUAGE_CODES],
  merge: ["anchored", "string", "overlap", "embedding", "neural", "hierarchical", "incremental", "none"],
  offsets: OFFSET_UNITS,
  pooling: ["mean", "gated"],
  merger: ["trained", "linker"],
  device: DEVICES,
} as const;

type Choice<Name extends keyof typeof CHOICES> = (typeof CHOICES)[Name][number];

export const RANGES = {
  window: [16, 16_384],
  overlap: [0, 20],
  maxEntities: [8, 1_000_000],
  workers: [1, 256],
} as const;

/** Everything that a stream can be told. */
export interface Settings {
  /** The name that events carry. */
  readonly doc: string;
  readonly input: Choice<"input">;
  /** For records: the fields with the text and with the document's name. */
  readonly field: string;
  readonly idField: string;
  /** Any label that `TextDecoder` takes. */
  readonly encoding: string;
  readonly offsets: OffsetUnit;
  readonly lang: Choice<"lang">;
  /** A shipped model's name or a folder. By default, the language's own. */
  readonly model: string | undefined;
  readonly classes: readonly EntityClass[];
  /** Known characters, with their aliases. */
  readonly cast: readonly Character[];
  /** Matches the lines that open a section, in place of chapter and Markdown headings. */
  readonly sections: RegExp | undefined;
  /** Answer each sentence as soon as it is complete. */
  readonly live: boolean;
  readonly merge: Choice<"merge">;
  /** In subwords. */
  readonly window: number;
  /** In sentences. */
  readonly overlap: number;
  readonly maxEntities: number;
  /** For `string`. */
  readonly matchPronouns: boolean;
  /** For `embedding`: the least cosine, and a word2vec or fastText file. */
  readonly threshold: number;
  readonly vectors: string | undefined;
  /** For `neural`. */
  readonly pooling: Choice<"pooling">;
  /** For `hierarchical`. */
  readonly merger: Choice<"merger">;
}

export type StreamOptions = { readonly [Name in keyof Settings]?: Settings[Name] | undefined };

/** The pool's options, and defaults for every stream. */
export interface ResolverOptions extends StreamOptions {
  readonly workers?: number | undefined;
  readonly device?: Device | undefined;
}

export const DEFAULTS: Settings = {
  doc: "text",
  input: "auto",
  field: "text",
  idField: "id",
  encoding: "utf-8",
  offsets: "utf16",
  lang: "auto",
  model: undefined,
  classes: ENTITY_CLASSES,
  cast: [],
  sections: undefined,
  live: false,
  merge: "anchored",
  window: 1024,
  overlap: 0,
  maxEntities: 4000,
  matchPronouns: false,
  threshold: 0.9,
  vectors: undefined,
  pooling: "mean",
  merger: "trained",
};

/** The thesis finds two or three sentences best. */
const OVERLAP_FOR_ITS_MERGE = 3;
/** A feed that runs ahead of the model is still answered in small steps. */
export const LIVE_WINDOW = 320;
const MULTIBYTE = /^(?:gb|big5|euc-|iso-2022|shift_jis)/;

/** Checks options by name, and fills in the rest. Later ones override earlier ones. */
export function settingsOf(...layers: readonly ResolverOptions[]): Settings {
  const entries = layers.flatMap((layer) => Object.entries(layer) as [string, unknown][]);
  const given = Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as ResolverOptions;
  for (const [name, value] of Object.entries(given)) checkOption(name, value);
  const { workers: _workers, device: _device, ...chosen } = given;
  const overlap = given.overlap ?? (given.merge === "overlap" ? OVERLAP_FOR_ITS_MERGE : 0);
  const window = given.window ?? (given.live ? LIVE_WINDOW : DEFAULTS.window);
  const settings = { ...DEFAULTS, ...chosen, overlap, window } as Settings;

  const encoding = canonicalEncoding(settings.encoding);
  if (settings.offsets === "byte" && MULTIBYTE.test(encoding))
    refuse("offsets", `byte needs UTF-8, UTF-16 or a single-byte encoding, not ${encoding}`);
  if (settings.field === "coref") refuse("field", "cannot be coref, which the result is written to");
  const cast = checkCast(settings.cast, "cast");
  if (cast.length > 0 && settings.merge !== "anchored") refuse("cast", "needs --merge anchored");
  if (cast.length > 0 && settings.input === "events")
    refuse("cast", "needs the text itself, since saved events are already resolved");
  if (settings.vectors !== undefined && settings.merge !== "embedding") refuse("vectors", "needs --merge embedding");
  const sections = settings.sections && new RegExp(settings.sections, settings.sections.flags.replace(/[gy]/g, ""));
  return { ...settings, encoding, cast, sections };
}

function checkOption(name: string, value: unknown): void {
  const choices = (CHOICES as Record<string, readonly unknown[]>)[name];
  const range = (RANGES as Record<string, readonly [number, number]>)[name];
  const usual = DEFAULTS[name as keyof Settings];
  if (choices) {
    if (!choices.includes(value)) refuse(name, `must be one of ${choices.join(", ")}`);
  } else if (range) {
    if (!Number.isInteger(value) || (value as number) < range[0] || (value as number) > range[1])
      refuse(name, `must be a whole number from ${range[0]} to ${range[1]}`);
  } else if (name === "classes") {
    const valid =
      Array.isArray(value) && value.length > 0 && value.every((item) => ENTITY_CLASSES.includes(item as EntityClass));
    if (!valid) refuse(name, `must list some of ${ENTITY_CLASSES.join(", ")}`);
  } else if (name === "threshold") {
    if (typeof value !== "number" || !(Math.abs(value) <= 1)) refuse(name, "must be a number from -1 to 1");
  } else if (name === "sections") {
    if (!(value instanceof RegExp)) refuse(name, "must be a regular expression");
  } else if (!(name in DEFAULTS)) refuse(name, "is not an option");
  else if (typeof value !== typeof (usual ?? "")) refuse(name, `must be of type ${typeof (usual ?? "")}`);
}

function canonicalEncoding(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    return refuse("encoding", `"${label}" is unknown. Try utf-8, latin1 or utf-16le`);
  }
}

export function refuse(name: string, problem: string): never {
  throw new CorefError(
    "ERR_OPTION",
    `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)} ${problem}.`,
  );
}
