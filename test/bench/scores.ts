/** The accuracy figures in docs/figures.md. */
import { Engine } from "../../src/engine.js";
import { bookScores } from "./scores/books.js";
import { corpusScores, liveScores, windowLoss } from "./scores/corpora.js";
import { gapScores, namedPronouns, replacementScores, rewriteCases } from "./scores/pronouns.js";
import { runSections } from "./sections.js";

const engine = new Engine({});
await runSections({
  "english-dev": () => corpusScores(engine, "en", "dev"),
  "english-test": () => corpusScores(engine, "en", "test"),
  "german-dev": () => corpusScores(engine, "de", "dev"),
  "german-test": () => corpusScores(engine, "de", "test"),
  gap: () => gapScores(engine),
  windows: () => windowLoss(engine),
  live: () => liveScores(engine),
  named: () => namedPronouns(engine),
  replacements: () => replacementScores(engine),
  cases: () => rewriteCases(engine),
  novels: () => bookScores(engine, "dev", false),
  strategies: () => bookScores(engine, "dev", true),
  "test-novel": () => bookScores(engine, "test", false),
  plays: () => bookScores(engine, "dev-de", false),
});
await engine.close();
