import { labelled, words, type Language, type PronounGroup } from "./language.js";

/** A possessive stem with every ending. */
function declined(...stems: string[]): string {
  return stems.flatMap((stem) => ["", "e", "em", "en", "er", "es", "ige", "igen"].map((end) => stem + end)).join(" ");
}

export const german: Language = {
  code: "de",
  prefixAbbreviations: words(`hr hrn fr frl dr prof st mr mrs mme mlle hl gen geh kgl königl sr se ew v geb verw
    bzw ca vgl sog z.b d.h u.a z d u`),
  abbreviations: words(`usw etc dgl ff jh jhd str co gebr jun sen thlr mk pf inkl evtl ggf mio mrd
    jan feb febr apr aug sept okt nov dez`),
  numberAbbreviations: words("nr no bd kap s abs art abb"),
  ordinalStop: true,
  sentenceStarters: words(`er sie es wir ich du ihr man der die das ein eine und aber doch dann da als so was wie
    wenn nun im in am sein seine ihre`),
  clitic: /(?<=.)'s$/i,
  elisions: words("s ne nen nem ner n mal mein raus rein rum was"),
  apostropheEnding: /./,
  speechVerbs: words(`sagte sagt fragte frug rief schrie antwortete erwiderte erwiederte entgegnete versetzte sprach
    meinte flüsterte murmelte dachte lachte seufzte fuhr begann bemerkte wiederholte unterbrach`),
  // "sie" and "ihr" are also plural. The model tells them apart from the verb.
  pronouns: labelled<PronounGroup>({
    i: `ich mich mir ${declined("mein")}`,
    you: `du dich dir euch ${declined("dein", "euer", "eur")} Sie Ihnen ${declined("Ihr")}`,
    he: `er ihn ihm ${declined("sein")}`,
    she: `sie ${declined("ihr")}`,
    it: "es 's",
    we: `wir uns ${declined("unser", "unsr")} unserm unsern`,
    they: "ihnen",
    other: `sich der die das dem den dessen deren denen dieser diese dieses diesem diesen jener jene welcher welche
      welches welchem welchen derselbe dieselbe denselben demselben derselben wer man einander`,
  }),
};
