import {
  labelled,
  nicknames,
  synonyms,
  titles,
  words,
  type Gender,
  type Language,
  type PronounGroup,
} from "../language.js";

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
  capitalisesNouns: true,
  sentenceStarters: words(`er sie es wir ich du ihr man der die das ein eine und aber doch dann da als so was wie
    wenn nun im in am sein seine ihre`),
  commonWords:
    words(`ist sind war waren hat hatte haben wird wurde nicht zu von auf mit für bei nach aus auch noch schon
    sehr sagte kam ging sah ja nein einen einem einer des will an`),
  clitic: /(?<=.)'s$/i,
  elisions: words("s ne nen nem ner n mal mein raus rein rum was"),
  apostropheEnding: /./,
  placeWords: words("in nach aus"),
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
  // "ihm" and "sein" are also neuter, as for "das Mädchen", and "ihr" is also "you".
  genders: labelled<Gender>({ he: "er ihn", she: "sie ihre ihrem ihren ihrer ihres" }),
  genderedNouns: labelled<Gender>({
    he: `mann mannes manne herr herrn knabe knabens jungling junglings bursche vater vaters papa gatte gemahl gemahls
      sohn sohnes sohns bruder bruders onkel onkels oheim oheims ohm neffe vetter vetters großvater freund freundes
      brautigam konig konigs kaiser prinz furst graf baron herzog meister meisters`,
    she: `frau weib weibes dame madame madchen madchens fraulein frauleins jungfrau jungfer mutter mama mamas gattin
      gemahlin tochter schwester tante nichte cousine base großmutter freundin braut witwe konigin kaiserin prinzessin
      furstin grafin baronin herzogin herrin wirtin magd`,
  }),
  endearments: words("o oh ah ach mein meine liebe lieber hallo hi danke"),
  notCalls: words("der die das ein eine"),
  petNames: words("schatz herz liebling engel seele"),
  articles: words("der die das des dem den"),
  anyPerson:
    words(`mann mannes manne frau weib weibes madchen madchens kind kindes kinde knabe knaben junge jungen herr herrn
    dame mensch menschen person alte alten kleine kleinen fremde fremden andere anderen letztere arme armen gast freund
    freundes freundin jungling fraulein beiden leute kinder`),
  oaths: words("Bei Beim"),
  invertsTags: true,
  introductions: { sure: /\b(?:mein name ist|ich heiße)$/, likely: /\b(?:ich bin|hier ist|hier spricht)$/ },
  speakerRoles: words(`sprecher sprecherin anrufer anruferin kunde kundin berater beraterin interviewer interviewerin
    moderator moderatorin gast nutzer patient patientin arzt arztin zeuge zeugin stimme speaker agent user assistant`),
  exclamations: words(
    "hallo holla heda hurra bravo ach ei pfui pah topp amen potz potztausend donnerwetter himmel herrje",
  ),
  politeVerb: /^(?:sind|tun|\p{Ll}+e[lr]?n)$/u,
  titles: titles([
    ["he", "family", "herr/herrn/hr/hrn monsieur mr/mister"],
    ["she", "family", "frau/fr madame/madam/mme mrs/mistress witwe/wittwe"],
    ["he", "given", "konig/konigs kaiser/kaisers sir don"],
    ["she", "given", "konigin kaiserin donna"],
    ["she", "either", "fraulein/frauleins/frl mademoiselle/mlle/mamsell miss/miß jungfer lady komtesse/comtesse"],
    ["she", "either", "grafin baronin/baronesse furstin prinzessin herzogin tante mutter schwester base muhme"],
    ["she", "family", "ratin geheimratin pastorin majorin generalin"],
    [
      "he",
      "either",
      "graf/grafen baron/barons freiherr/freiherrn furst/fursten prinz/prinzen herzog lord junker ritter",
    ],
    ["he", "either", "onkel/oheim vater bruder vetter meister pater"],
    [
      undefined,
      "family",
      `dr/doktor/doctor prof/professor pastor/pastors pfarrer major/majors hauptmann oberst/obersten general leutnant/lieutenant
      rittmeister kapitan landrat/landrats geheimrat/geheimrats hofrat/hofrats rat/rath amtmann direktor inspektor kommissar konsul senator
      prasident/prasidenten minister burgermeister apotheker kantor lehrer`,
    ],
  ]),
  particles: words("von v. vom zu zur van de la le du di"),
  notNames: words(`der die das des dem den ein eine einer mein meine unser unsere lieber liebe armer arme alte alter
    kleine junge o ach familie`),
  relations:
    synonyms(`vater/vaters/papa mutter/mama mann/mannes/gatte/gatten/gemahl frau/gattin/gemahlin/weib bruder/bruders
    schwester sohn/sohnes/sohne tochter onkel/oheim tante neffe/neffen nichte großvater großmutter braut freund/freundes freundin`),
  conjunctions: words("und oder noch & ,"),
  definite: words(`der die das des dem den dieser diese ${declined("mein", "dein", "sein", "ihr", "unser")}`),
  nicknames: nicknames(`elisabeth:lisbeth,liese,lieschen,else,betty margarete:grete,gretchen,gretel
    katharina:kathe,kathchen,trine charlotte:lotte,lottchen magdalene:lene,lenchen helene:lene,lenchen
    johanna:hanna,hanne,hannchen maria:mariechen marie:mariechen anna:annchen wilhelmine:minna,minchen
    friederike:rike,riekchen antonie:toni,tony johannes:hans johann:hans friedrich:fritz heinrich:heinz,heiner
    wilhelm:willi,willy joseph:sepp josef:sepp maximilian:max ulrich:uli rudolf:rudi nikolaus:klaus`),
  inflection: {
    nounEnding: /(?<=...)(?:e?ns|e?[ns]|e)$/,
    // "Effis kleine Hand", "die Mutter Effis"
    mayOwn: (tokens, first, last) =>
      /^(?:\p{Ll}+e[mnrs]?,? )*\p{Lu}/u.test(
        tokens
          .slice(last + 1, last + 4)
          .map(({ form }) => form)
          .join(" "),
      ) || /^\p{Lu}|^(?:des|eines)$/u.test(tokens[first - 1]?.form ?? ""),
    // Old German has "Ottilien", "Lydiens" for Lydia, and "Fritzens".
    basesOf(word, mayOwn) {
      const stem = /^(.{3,})ens?$/.exec(word)?.[1];
      const weak = stem === undefined ? [] : [stem, `${stem}e`, `${stem}a`];
      return /.{3}s$/.test(word) && (mayOwn || word.endsWith("ens")) ? [word.slice(0, -1), ...weak] : weak;
    },
  },
  headings: {
    part: "buch|teil|theil|band|akt|aufzug|abteilung",
    chapter: "kapitel|capitel|szene|scene|auftritt|abschnitt|gesang|brief",
    letter: /^(?:\S+ )?brief\b/,
    document: /^(?:(?:aus )?[\p{L}. ]+s (?:tagebuche?|bericht|erzahlung|aufzeichnungen)|brief von .+ an .+) ?\.?$/u,
    unnumbered: "prolog|epilog|vorwort|vorrede|nachwort|einleitung|schluss|schluß",
    number: String.raw`\p{L}+te[rs]?|eins|zwei|drei|vier|fünf|sechs|sieben|acht|neun|zehn|elf|zwölf`,
  },
};
