import { synonyms, words } from "../language.js";
import { LEGAL_FORMS } from "../legal-forms.js";
import type { Usage } from "../usage.js";

const ROLES = words(`president vice-president chairman chairwoman chairperson chair executive ceo cfo cto coo director
  manager founder co-founder cofounder owner partner head chief leader boss officer spokesman spokeswoman spokesperson
  secretary minister premier chancellor ambassador envoy governor senator congressman congresswoman representative mp
  councillor councilor councilman councilwoman mayor commissioner treasurer trustee attorney lawyer solicitor barrister
  prosecutor counsel analyst adviser advisor consultant accountant banker investor entrepreneur businessman businesswoman
  engineer architect designer developer programmer maintainer researcher lecturer teacher headteacher principal student
  historian nurse surgeon physician paramedic midwife pharmacist firefighter pilot driver farmer chef baker author writer
  novelist poet editor reporter correspondent presenter producer photographer actor actress singer musician composer
  painter coach striker midfielder defender goalkeeper champion player athlete candidate campaigner volunteer resident
  organiser organizer coordinator curator librarian supervisor administrator expert official`);
const COMPANIES =
  words(`company firm business corporation conglomerate group startup start-up manufacturer maker producer
  provider retailer insurer lender airline carrier brewery chain consultancy studio giant`);
const BODIES =
  words(`subsidiary bank operator publisher broadcaster supplier vendor contractor distributor utility rival
  competitor charity nonprofit non-profit foundation agency regulator watchdog authority organisation organization
  association union institute university ministry council club`);
const isCompany = (word: string): boolean =>
  COMPANIES.has(word) || /^(?:car|auto|chip|drug|steel|plane|toy)maker$/.test(word);
const IRREGULAR_PLURALS = words("people men women children police folk feet teeth mice cattle data media criteria");
const OFFICERS = "chief executive|ceo|cfo|cto|chairman|chairwoman|founder|co-founder|board|shareholders|headquarters";

export const englishUsage: Usage = {
  articles: words("the a an"),
  legalForms: LEGAL_FORMS,
  honours: words(`MP MSP MEP MLA TD OBE MBE CBE KBE DBE GBE KCB CB CMG KCMG CH OM QC KC SC JP DL FRS FRSE FBA FRSL FREng
    FRCP FRCS PhD DPhil MD DDS RN MBA MSc BSc CPA CFA DSO DFC VC`),
  roles: {
    has: (word) => ROLES.has(word) || /(?:olog|econom|scient|journal|activ|art|chem|physic|pian)ist$/.test(word),
  },
  firms: { has: (word) => isCompany(word) || BODIES.has(word) },
  companies: { has: isCompany },
  firmEndings:
    words(`motors labs laboratories systems technologies software holdings group partners industries logistics
    airlines airways bank capital ventures mutual insurance energy foods pharmaceuticals therapeutics robotics analytics
    networks solutions services studios media associates agency authority council foundation institute university`),
  parties: words(`company supplier customer client buyer purchaser seller vendor contractor consultant provider licensor
    licensee landlord tenant lessor lessee lender borrower guarantor employer employee executive distributor agent
    recipient discloser party owner partner investor bank processor controller manufacturer developer publisher author`),
  connectors: words("of for and & on the in to de -"),
  measures: words(`% percent per million billion trillion bn m times points pounds dollars euros miles km years january
    february march april may june july august september october november december jan feb mar apr jun jul aug sep sept
    oct nov dec monday tuesday wednesday thursday friday saturday sunday`),
  beforeFirm: new RegExp(
    `\\b(?:founded|co-founded|acquired|(?:shares|stake) (?:in|of)|(?:${OFFICERS}|subsidiary) of)$`,
  ),
  afterFirm: new RegExp(
    `^(?:'s? (?:new |former )?(?:${OFFICERS}|president|head of|chief \\w+ officer|(?:finance|managing|sales|marketing|technical) (?:director|chief)|shares|stock|revenues?|subsidiary)|` +
      "(?:ceo|cfo|cto|chief executive|shares)|" +
      "(?:was|is|has been|had been) (?:\\w+ly )?(?:founded|set up|established|incorporated|acquired|headquartered|(?:created|formed|launched|started) (?:to|in|by)|spun (?:off|out)|(?:started|launched) \\.$))(?!\\w)",
  ),
  naming:
    /^(?:[,(] )?(?:(?:also|better|formerly|now) )?(?:called|named|dubbed|known as|trading as|doing business as|aka|a\.k\.a\.)(?: the)?(?: ")?$/,
  defining: /^(?:(?:hereinafter|hereafter|herein|referred to|called|as|or|the|this|,) ?)*$/,
  birth: /^(?:born|nee|ne|formerly)$/,
  introducing: /^(?:one|a certain)$/,
  singularVerbs: words("is has was does"),
  isPluralPronoun: (pronoun) => /^the[yim]/.test(pronoun),
  syntax: {
    isPluralNoun: (noun) =>
      IRREGULAR_PLURALS.has(noun) || (/[^sui]s$|men$/.test(noun) && !/^(?:news|series)$/.test(noun)),
    collectives: words(`family couple pair team group crew staff crowd band army public population community generation
      majority number lot rest kind type species set range variety class half percent % one two three few many some`),
    subjectPronouns: words("he she"),
    clauseBreaks: words(`and but or nor so yet for as is was 's be been being become became becomes remains remained
      called named christened renamed known born name names himself herself`),
    takesTwo:
      /^(?:let|ma[kd]e|help|saw|see|hear|watch|g[ai]ve|t[eo]l[ld]|sen[dt]|show|offer|ask|call|br(?:ing|ought)|hand|wish|bade|bid)(?:s|e?d|ing|n)?$/,
    backReferences: /^(?:same|whole|entire|full|said|above|following|resulting|final|new|\d.*|.*ed)$/,
    contrasts: synonyms(`red/blue/green/yellow/black/white/grey/brown/orange/purple/pink/silver/gold
      old/new/current/previous/next/original/revised first/second/third/fourth/fifth/last/other left/right/middle
      upper/lower top/bottom front/back/rear/side inner/outer north/south/east/west northern/southern/eastern/western
      large/small/big larger/smaller/bigger long/short tall/shorter/taller older/younger/elder/newer former/latter
      public/private internal/external primary/secondary/backup local/remote source/target/destination input/output
      hot/cold wet/dry male/female senior/junior morning/afternoon/evening/night minimum/maximum positive/negative`),
  },
};
