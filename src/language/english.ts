import { labelled, words, type Language, type PronounGroup } from "./language.js";

export const english: Language = {
  code: "en",
  prefixAbbreviations: words(`mr mrs ms mx messrs mme mmes mlle dr prof rev revd hon capt col gen lt lieut maj sgt cpl
    adm cmdr gov sen rep pres supt insp fr mt ft vs cf viz e.g i.e`),
  abbreviations: words(`st etc esq jr sr inc ltd co corp bros dept univ ave blvd rd approx al ph.d
    jan feb apr jun jul aug sep sept oct nov dec`),
  numberAbbreviations: words("no nos vol vols ch chap p pp fig figs sec art op mar"),
  ordinalStop: false,
  sentenceStarters: words(`he she it they we i you his her their the a an this that these those there then but and
    so when what how why in as if after`),
  clitic: /(?<=.)(?:n't|'(?:s|ll|re|ve|d|m))$/i,
  elisions: words("em tis twas twere twill twould tain't til cause bout un ere im er ee s ll re ve d m n t"),
  apostropheEnding: /(?:s|in|^an|^o|^th|^wi|^ol)$/i,
  speechVerbs: words(`said says asked asks cried replied answered exclaimed shouted whispered murmured muttered called
    demanded inquired enquired added continued repeated returned thought screamed yelled gasped sighed laughed
    remarked observed interrupted snapped growled roared`),
  pronouns: labelled<PronounGroup>({
    i: "i me my mine myself",
    you: "you your yours yourself yourselves thou thee thy thine thyself ye yer",
    he: "he him his himself 'im",
    she: "she her hers herself",
    it: "it its itself",
    we: "we us our ours ourselves",
    they: "they them their theirs themselves themself 'em",
    other: "this that these those one who whom whose which there here",
  }),
};
