import { Command, CommanderError, Option } from "commander";
import { CorefError, messageOf } from "../errors.js";
import { fileError } from "../input/files.js";
import { OUTPUT_NAMES } from "../output/writers.js";
import { VERSION } from "../version.js";
import { numeric, toList, withInputFlags, withModelFlags, withOutputFlags, withPoolFlags } from "./flags.js";
import { tell } from "./messages.js";

const EXAMPLES = `
Examples:
  coref-stream story.txt                              read it with the links shown
  cat book.txt | coref-stream > book.ndjson           events, one a line
  coref-stream --format text notes.md                 replace the pronouns
  coref-stream --format html book.txt > book.html     a reading view with the cast
  coref-stream --encoding latin1 --format cast effi.txt
  coref-stream corpus.jsonl.gz > resolved.jsonl       add a "coref" field to each record
  tail -f transcript.txt | coref-stream --live

Where an option lists its values, the first is the default.`;

type Action = (...args: never[]) => Promise<number>;

/** A command's code is loaded only when it runs. */
function run(load: () => Promise<Action>): (...args: unknown[]) => Promise<void> {
  return async (...args) => void (process.exitCode = await (await load())(...(args.slice(0, -1) as never[])));
}

function flags(command: Command, ...groups: ((command: Command) => Command)[]): Command {
  return groups.reduce((result, add) => add(result), command);
}

const program = new Command("coref-stream")
  .description("Finds who “she”, “the captain” and “it” are, in English or German text of any length.")
  .version(VERSION)
  .enablePositionalOptions()
  .exitOverride()
  .configureOutput({ outputError: (message) => tell(message.replace(/^error: /, "").trim(), "ERR_OPTION") })
  .addHelpText("after", EXAMPLES)
  .argument("[files...]", "standard input if there are none")
  .option(
    "-f, --format <name>",
    `pretty on a terminal, records for records, else the first of: ${OUTPUT_NAMES.join(", ")}`,
  )
  .option("--live", "answer each sentence as soon as it is complete")
  .hook("preAction", (_, command) => {
    if (command === program && command.args.length === 0 && process.stdin.isTTY && !command.opts()["live"])
      program.help();
  })
  .action(run(async () => (await import("./resolve.js")).resolveFiles));
flags(program, withInputFlags, withOutputFlags, withModelFlags, withPoolFlags);

flags(program.command("eval"), withInputFlags, withModelFlags, withPoolFlags)
  .description("score the pipeline, or a response file, against a key")
  .argument("<keys...>", "CoNLL-2012, CoNLL-U or NAME.gold.json files, or folders of them")
  .option("-r, --response <files...>", "score these, and run no model")
  .option("--no-singletons", "leave out entities with one mention")
  .addOption(
    new Option("--match <what>", "what must be equal for mentions to match").choices(["span", "head"]).default("span"),
  )
  .addOption(numeric("--splits <n>", "cut each document into this many windows"))
  .option("--live", "resolve sentence by sentence")
  .option("--json", "write the scores as JSON")
  .action(run(async () => (await import("./evaluate.js")).evaluate));

flags(program.command("serve"), withModelFlags, withPoolFlags)
  .description("answer over WebSocket and HTTP, with a page to try it")
  .option("--host <address>", "any but a loopback address needs a token", "127.0.0.1")
  .addOption(numeric("--port <n>", "0 takes a free one").default(8080))
  .addOption(new Option("--token <secret>", "what clients must send").env("COREF_STREAM_TOKEN"))
  .option("--allow-host <names>", "more names that the server is reached by", toList)
  .option("--allow-origin <origins>", "other sites whose pages may connect", toList)
  .addOption(numeric("--max-connections <n>", "documents open at once").default(256))
  .addOption(numeric("--idle-timeout <seconds>", "for a connection where nothing moves").default(600))
  .addOption(
    numeric("--resume-timeout <seconds>", "how long a live document waits for its client to come back (default: 60)"),
  )
  .addOption(numeric("--max-resumable <n>", "live documents that may wait so (default: 64)"))
  .action(run(async () => (await import("./serve.js")).serve));

flags(program.command("batch"), withInputFlags, withOutputFlags, withModelFlags, withPoolFlags)
  .description("resolve many files into a folder, and resume where a run stopped")
  .argument("[inputs...]", "files or folders")
  .requiredOption("-o, --out <folder>", "for the results")
  .option("-f, --format <names>", "one or more, with commas (default: events, or records for records)", toList)
  .option("--list <file>", "more inputs, one a line, such as an earlier run's failed.txt")
  .option("--queue <url>", "leave the work to workers on this Redis server")
  .action(run(async () => (await import("./batch.js")).batch));

flags(program.command("worker"), withPoolFlags)
  .description("do the work of batch --queue")
  .requiredOption("--queue <url>", "redis://host:port")
  .action(run(async () => (await import("./batch.js")).work));

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") tell(fileError("write to", "standard output", error).message, "ERR_FILE");
  process.exit(error.code === "EPIPE" ? 0 : 1);
});

try {
  await program.parseAsync();
} catch (error) {
  const code = error instanceof CorefError ? error.code : undefined;
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    tell(messageOf(error), code);
    // Standard input may still be open, and would keep the process waiting.
    process.stdout.write("", () => process.exit(code === "ERR_OPTION" ? 2 : 1));
  }
}
