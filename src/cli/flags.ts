import { Option, type Command } from "commander";
import { ENTITY_CLASSES } from "../events.js";
import { CHOICES, DEFAULTS, LIVE_WINDOW } from "../options.js";
import { DEFAULT_CHUNK_SIZE } from "../output/format.js";
import { DEFAULT_MIN_MENTIONS } from "../output/meetings.js";
import { DEFAULT_MIN_SCORE } from "../output/rewrite/rewriter.js";

const toNumber = (value: string): number => (value.trim() === "" ? NaN : Number(value));
export const toList = (value: string): string[] => value.split(",").map((item) => item.trim());

function choice(name: keyof typeof CHOICES, description: string): Option {
  return new Option(`--${name} <name>`, `${description}: ${CHOICES[name].join(", ")}`);
}

export function numeric(flags: string, description: string): Option {
  return new Option(flags, description).argParser(toNumber);
}

function group(heading: string, ...options: Option[]): (command: Command) => Command {
  return (command) => options.reduce((result, option) => result.addOption(option.helpGroup(heading)), command);
}

/** The options' values are checked by the library, so that it and the command line cannot differ. */
export const withInputFlags = group(
  "Input:",
  choice("input", "by the file's extension or its opening, or one of"),
  new Option("--encoding <label>", "utf-8 or what the file declares (default), latin1, …"),
  new Option(
    "--field <name>",
    `the text's field or column in a record; a.b reaches inside (default: ${DEFAULTS.field})`,
  ),
  new Option("--id-field <name>", `the field that names a record (default: ${DEFAULTS.idField})`),
  new Option("--sections <regex>", "matches the lines that open a section"),
);

export const withOutputFlags = group(
  "Output:",
  choice("offsets", "the unit of positions"),
  new Option("--with-text", "events: include each sentence's text and tokens"),
  numeric("--min-score <0..1>", `text, edits, chunks: leave less certain mentions (default: ${DEFAULT_MIN_SCORE})`),
  new Option(
    "--replace <what>",
    "text, edits: pronouns, or all to add descriptions, short names and labelled speakers",
  ),
  numeric("--chunk-size <words>", `chunks: the most in one (default: ${DEFAULT_CHUNK_SIZE})`),
  numeric("--min-mentions <n>", `network, edges: leave out rarer entities (default: ${DEFAULT_MIN_MENTIONS})`),
  new Option("--directed", "edges: who speaks to whom"),
);

export const withModelFlags = group(
  "Resolution:",
  choice("lang", "the language"),
  new Option("--model <name>", "accurate (best for books), en-fast, another shipped model, or a folder"),
  new Option("--classes <list>", `some of ${ENTITY_CLASSES.join(",")}`).argParser(toList),
  new Option("--cast <file>", "the cast and other corrections, as --format cast or the reading view writes them"),
  choice("merge", "how windows are joined"),
  numeric(
    "--window <subwords>",
    `the text that is clustered at once (default: ${DEFAULTS.window}, or ${LIVE_WINDOW} with --live)`,
  ),
  numeric("--overlap <sentences>", "what a window repeats of the last (default: 0, or 3 for overlap)"),
  numeric("--max-entities <n>", `the most that are remembered (default: ${DEFAULTS.maxEntities})`),
  new Option("--match-pronouns", "string: let pronouns decide too"),
  new Option("--vectors <file>", "embedding: word2vec or fastText vectors (.vec, .bin)"),
  numeric("--threshold <cosine>", `embedding: the least similarity (default: ${DEFAULTS.threshold})`),
  choice("pooling", "neural"),
  choice("merger", "hierarchical, its weights"),
);

export const withPoolFlags = group(
  "Hardware:",
  numeric("--workers <n>", "threads that run the model (default: one a core, up to 8, as memory allows)"),
  choice("device", "where it runs"),
);
