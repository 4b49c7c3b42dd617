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

const LONE_POSSESSIVES = words("yours hers ours");
/** What follows "of mine" where that is no noun, as it is in "of mine workers". */
const AFTER_MINE = /^(?:\W*|is|are|was|were|has|have|had|will|would|who|that|and|but|in|at|on|to|from|with|for)$/;

export const english: Language = {
  code: "en",
  prefixAbbreviations: words(`mr mrs ms mx messrs mme mmes mlle dr prof rev revd hon capt col gen lt lieut maj sgt cpl
    adm cmdr gov sen rep pres supt insp fr mt ft vs cf viz e.g i.e`),
  abbreviations: words(`st etc esq jr sr inc ltd co corp bros dept univ ave blvd rd approx al ph.d
    jan feb apr jun jul aug sep sept oct nov dec`),
  numberAbbreviations: words("no nos vol vols ch chap p pp fig figs sec art op mar"),
  ordinalStop: false,
  capitalisesNouns: false,
  sentenceStarters: words(`he she it they we i you his her their the a an this that these those there then but and
    so when what how why in as if after`),
  commonWords:
    words(`is are was were be been have has had do did not to of on at for with from by up down out will would can
    said came went sat saw met left ran got made home yes no am`),
  clitic: /(?<=.)(?:n't|'(?:s|ll|re|ve|d|m))$/i,
  elisions: words("em tis twas twere twill twould tain't til cause bout un ere im er ee s ll re ve d m n t"),
  apostropheEnding: /(?:s|in|^an|^o|^th|^wi|^ol)$/i,
  speechVerbs: words(`said says asked asks cried replied answered exclaimed shouted whispered murmured muttered called
    demanded inquired enquired added continued repeated returned thought screamed yelled gasped sighed laughed
    remarked observed interrupted snapped growled roared say ask answers replies whispers shouts mutters adds tells told
    began explained suggested declared protested insisted urged pleaded retorted rejoined responded resumed pursued
    persisted agreed admitted announced stammered faltered groaned sobbed grumbled hissed ventured concluded interposed
    ejaculated echoed mused queried`),
  isLonePossessive: (tokens, at) =>
    tokens[at]!.form === "mine"
      ? tokens[at - 1]?.form === "of" && AFTER_MINE.test(tokens[at + 1]?.form ?? "")
      : LONE_POSSESSIVES.has(tokens[at]!.form),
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
  genders: labelled<Gender>({ he: "he him his himself", she: "she her hers herself" }),
  genderedNouns: labelled<Gender>({
    he: `man boy lad gentleman sir father papa dad husband son brother uncle nephew grandfather grandson king prince
      duke lord widower bridegroom`,
    she: `woman girl lass lady madam ma'am miss mother mamma mama mum mom wife daughter sister aunt niece grandmother
      granddaughter queen princess duchess countess mistress widow bride maid landlady`,
  }),
  endearments: words("o oh ah my dear dearest hi hello hey thanks"),
  notCalls: words("a an the his her their your"),
  petNames: words("love dear dearest darling honey pet sweetheart soul thing heart"),
  articles: words("the"),
  anyPerson:
    words(`man woman boy girl child lad fellow lady gentleman person stranger creature youth other latter former
    speaker visitor guest newcomer men women boys girls children people two pair couple`),
  invertsTags: false,
  introductions: { sure: /\b(?:my name (?:is|'s|was)|(?:^|can |just )call me)$/, likely: /\b(?:i am|i 'm|this is)$/ },
  speakerRoles: words(`speaker agent caller customer client operator interviewer interviewee respondent participant host
    guest moderator user assistant bot patient doctor nurse therapist teacher student witness voice man woman unknown`),
  exclamations: words(`halloa hallo hullo hello holla hey hurrah hurray huzza bravo alas lo hark hush pooh pshaw bah tut
    humph hum hem ha aha oho eh ugh nay aye amen jove gad egad gosh golly gee lor lawks zounds goodness gracious heavens
    mercy nonsense`),
  oaths: words("By"),
  pluralNoun:
    /(?<![siu'])s$|(?:men|children|people|folk|police|feet|teeth|mice|geese|cattle|data|media|criteria)$|^(?:both|few|many|some|all|most|several|two|three|four|five|\d+)$|\b(?:and|or)\b/,
  titles: titles([
    ["he", "family", "mr/mister/mistah/misther/m monsieur herr signor senor squire"],
    ["she", "family", "mrs/missus/missis/mis/miz/mistress ms madame/mme/madam frau signora senora widow"],
    ["he", "given", "sir king don master/marse/mas'r"],
    ["he", "either", "mester/measter/maister/massa"],
    ["she", "given", "dame queen dona"],
    ["she", "either", "miss mademoiselle/mlle fraulein lady princess countess duchess baroness marchioness empress"],
    ["she", "either", "aunt/auntie/aunty mother sister grandma/granny/grandmother"],
    ["he", "either", "lord prince count duke earl baron marquis viscount emperor tsar/czar pope"],
    ["he", "either", "uncle father brother grandpa/grandfather"],
    [undefined, "either", "cousin nurse"],
    [
      undefined,
      "family",
      `dr/doctor/doc prof/professor rev/revd/reverend capt/captain/cap'n col/colonel gen/general lt/lieut/lieutenant maj/major
      sgt/sergeant cpl/corporal adm/admiral commander inspector detective superintendent constable officer judge justice
      president senator/sen governor/gov mayor bishop chancellor minister secretary marshal mx`,
    ],
  ]),
  particles: words("de la le du des van von der den di da del della bin ibn al of"),
  notNames: words(`the a an this that my our your his her their dear dearest poor little old young oh o jr sr esq
    one whereat whereupon wherefore thereupon thereat hereupon whilst while when then thus hence meanwhile presently
    suddenly perhaps maybe even only but and yet though although because if unless until since after before nor neither
    enter exit exeunt says said quoth tis twas hi hello thanks messrs misses mesdames messieurs`),
  relations:
    synonyms(`father/papa/pa/dad mother/mamma/mama/ma/mum/mom/stepmother husband wife brother sister son daughter uncle aunt
    nephew niece cousin grandfather grandmother master mistress friend`),
  conjunctions: words("and or nor & ,"),
  definite: words("the this that these those my your his her our their"),
  nicknames: nicknames(`elizabeth:eliza,lizzy,lizzie,liz,beth,bess,bessie,betsy,betty margaret:meg,maggie,peggy,madge
    catherine:kitty,kit,kate,katie,cathy katherine:kitty,kit,kate,katie,kathy mary:molly,polly sarah:sally anne:annie,nan,nancy
    ann:annie,nan frances:fanny eleanor:nell,nelly,nora helen:nell,nellie dorothy:dolly,dot dorothea:dolly,dodo
    rebecca:becky susan:sue,susie,susy martha:patty,mattie harriet:hattie josephine:jo,josie charlotte:lottie
    jennifer:jen,jenny patricia:pat,trish victoria:vicky abigail:abby deborah:deb,debbie amelia:emmy
    william:will,bill,billy,willie,willy robert:rob,bob,bobby,robbie richard:dick,rick,dickie john:jack,johnny
    james:jim,jimmy,jamie,jem edward:ed,ned,ted,teddy,eddie henry:harry,hal,hank charles:charlie,charley,chuck
    thomas:tom,tommy joseph:joe,joey samuel:sam,sammy benjamin:ben daniel:dan,danny michael:mike,mick
    frederick:fred,freddy,freddie francis:frank anthony:tony andrew:andy,drew nicholas:nick christopher:chris,kit
    alexander:alex,sandy david:dave,davy stephen:steve peter:pete matthew:matt george:georgie theodore:ted,theo
    albert:bert,bertie lawrence:larry,laurie timothy:tim ronald:ron philip:phil,pip nathaniel:nat`),
  headings: {
    part: "book|part|volume|vol\\.|act",
    chapter: "chapter|scene|canto|stave|letter",
    letter: /^letter\b/,
    document: new RegExp(
      `^(?:${[
        String.raw`[\p{L}. ]+['’]s (?:journal|diary|narrative|story|statement|account|letter)(?: ?[(—–.,].*| continued.*)?`,
        "letter ?(?:,|from) .+ to .+",
        String.raw`(?:the )?(?:journal|diary|narrative|statement) of [\p{L}. ]+`,
        "(?:the )?(?:narrative|story|account|tale) (?:begun|continued|resumed|concluded|told|related) by .+",
      ].join("|")})$`,
      "u",
    ),
    unnumbered: "prologue|epilogue|preface|foreword|afterword|introduction|conclusion",
    number: `(?:the )?(?:(?:twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)[- ]?)?(?:${[
      "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\\w+teen(?:th)?|\\w+tieth",
      "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth|last",
      "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety",
    ].join("|")})`,
  },
};
