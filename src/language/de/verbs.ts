import { words } from "../language.js";

/** The forms for "ich", "du" and "er" of verbs whose stem changes. */
const IRREGULAR = [
  ...words(`bin/bist/ist habe/hast/hat hab/hast/hat werde/wirst/wird war/warst/war kann/kannst/kann muss/musst/muss
    will/willst/will soll/sollst/soll darf/darfst/darf mag/magst/mag weiß/weißt/weiß möchte/möchtest/möchte
    würde/würdest/würde wäre/wärst/wäre wurde/wurdest/wurde hatte/hattest/hatte hätte/hättest/hätte
    könnte/könntest/könnte konnte/konntest/konnte wollte/wolltest/wollte sollte/solltest/sollte musste/musstest/musste
    dachte/dachtest/dachte sagte/sagtest/sagte ging/gingst/ging kam/kamst/kam sah/sahst/sah fand/fandest/fand
    gab/gabst/gab gebe/gibst/gibt nehme/nimmst/nimmt übernehme/übernimmst/übernimmt sehe/siehst/sieht lese/liest/liest
    spreche/sprichst/spricht helfe/hilfst/hilft treffe/triffst/trifft esse/isst/isst vergesse/vergisst/vergisst
    fahre/fährst/fährt trage/trägst/trägt schlage/schlägst/schlägt laufe/läufst/läuft halte/hältst/hält
    lasse/lässt/lässt schlafe/schläfst/schläft fange/fängst/fängt tue/tust/tut`),
].map((forms) => forms.split("/"));

/** Stems of the present tense. A form that is not listed may be a strong verb's, or a past tense. */
const REGULAR =
  words(`arbeit antwort brauch bring bleib bestell besuch bitt dank denk erklär find frag freu fühl geh glaub
  hoff hol hör kauf kenn komm kümmer leb leit lern lieb mach mein meld plan prüf red ruf sag schau schick schreib send
  spiel steh stell such versteh versuch wart wohn wünsch zahl zeig`);

/** A verb of "ich" or "du" in the third person, or undefined if the word is not known as one. */
export function thirdPerson(word: string, subject: string): string | undefined {
  const irregular = IRREGULAR.find((forms) => forms[subject === "ich" ? 0 : 1] === word);
  if (irregular) return irregular[2];
  const stem = word.replace(subject === "ich" ? /e$/ : /e?st$/, "");
  const isVerb = stem !== word && (REGULAR.has(stem) || /..ier$/.test(stem));
  return isVerb ? stem + (/[dt]$/.test(stem) ? "et" : "t") : undefined;
}
