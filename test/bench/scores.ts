/** The accuracy figures in docs/figures.md. `MODEL` names a model or a folder to score in place of its language's own. */
import { Engine } from "../../src/engine.js";
import type { Model } from "../../src/inference/model.js";
import { english } from "../../src/language/en/lexicon.js";
import { german } from "../../src/language/de/lexicon.js";
import { bookScores } from "./scores/books.js";
import { corpusScores, liveScores, windowLoss } from "./scores/corpora.js";
import { correctionScores } from "./scores/corrections.js";
import { errorCosts } from "./scores/errors.js";
import { gapScores, winoBias } from "./scores/gender.js";
import { namedPronouns, rewriteCases } from "./scores/pronouns.js";
import { modernScores, replacementScores } from "./scores/replacements.js";
import { runSections } from "./sections.js";

class ScoredEngine extends Engine {
  override async model(name: string): Promise<Model> {
    const chosen = await super.model(process.env["MODEL"] ?? name);
    return chosen.language.code === name ? chosen : super.model(name);
  }
}

const engine = new ScoredEngine({});
await runSections({
  "english-dev": () => corpusScores(engine, "en", "dev"),
  "english-test": () => corpusScores(engine, "en", "test"),
  "german-dev": () => corpusScores(engine, "de", "dev"),
  "german-test": () => corpusScores(engine, "de", "test"),
  gap: () => gapScores(engine),
  winobias: () => winoBias(engine),
  "english-errors": () => errorCosts(engine, english),
  "german-errors": () => errorCosts(engine, german),
  windows: () => windowLoss(engine),
  live: () => liveScores(engine),
  named: () => namedPronouns(engine),
  replacements: () => replacementScores(engine),
  "modern-dev": () => modernScores(engine, "dev"),
  "modern-test": () => modernScores(engine, "test"),
  corrections: () => correctionScores(engine),
  cases: () => rewriteCases(engine),
  novels: () => bookScores(engine, "dev", false),
  strategies: () => bookScores(engine, "dev", true),
  "test-novel": () => bookScores(engine, "test", false),
  plays: () => bookScores(engine, "dev-de", false),
});
await engine.close();
