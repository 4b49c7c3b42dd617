import { Option, type Command } from "commander";
import { ENTITY_CLASSES } from "../events.js";
import { CHOICES, DEFAULTS } from "../options.js";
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
  choice("input", "by the file's extension, else the first of"),
  new Option("--encoding <label>", "utf-8 (default), latin1, utf-16le, …"),
  new Option("--field <name>", `the text's field in a record (default: ${DEFAULTS.field})`),
  new Option("--id-field <name>", `the field that names a record (default: ${DEFAULTS.idField})`),
  new Option("--sections <regex>", "matches the lines that open a section"),
);

export const withOutputFlags = group(
  "Output:",
  choice("offsets", "the unit of positions"),
  new Option("--with-text", "events: include each sentence's text and tokens"),
  numeric("--min-score <0..1>", `text, edits: leave less certain pronouns (default: ${DEFAULT_MIN_SCORE})`),
  numeric("--min-mentions <n>", `network, edges: leave out rarer people (default: ${DEFAULT_MIN_MENTIONS})`),
);

export const withModelFlags = group(
  "Resolution:",
  choice("lang", "the language"),
  new Option("--model <name>", "accurate (best for books), en-fast, another shipped model, or a folder"),
  new Option("--classes <list>", `some of ${ENTITY_CLASSES.join(",")}`).argParser(toList),
  new Option("--cast <file>", "known characters, as --format cast writes them"),
  choice("merge", "how windows are joined"),
  numeric(
    "--window <subwords>",
    `the text that is clustered at once (default: ${DEFAULTS.window}, or 1024 for other merges)`,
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
  numeric("--workers <n>", "threads that run the model (default: one a core, up to 8)"),
  choice("device", "where it runs"),
);
