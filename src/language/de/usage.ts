import { words } from "../language.js";
import { LEGAL_FORMS } from "../legal-forms.js";
import type { Usage, Words } from "../usage.js";

/** Also matches the compounds that end in one of the words. */
function compounds(list: string, ending = ""): Words {
  const pattern = new RegExp(`(?:${[...words(list)].join("|")})${ending}$`);
  return { has: (word) => pattern.test(word) };
}

const COMPANIES = "firma unternehmen konzern hersteller anbieter versicherer startup start-up";

export const germanUsage: Usage = {
  articles: words("der die das des dem den ein eine einer eines einem einen"),
  legalForms: LEGAL_FORMS,
  honours: words("MdB MdL MdEP MBA MSc PhD"),
  roles: compounds(
    `chef vorsitzende vorsitzender vorstand geschaftsfuhrer grunder sprecher leiter kanzler minister prasident
    burgermeister botschafter abgeordnete abgeordneter anwalt forscher ingenieur entwickler autor trainer manager experte
    expertin unternehmer`,
    "(?:in)?",
  ),
  firms: compounds(`${COMPANIES} betreiber zulieferer behorde verband verein stiftung institut agentur`),
  companies: compounds(COMPANIES),
  firmEndings: words("gruppe holding werke bank versicherung stiftung"),
  parties: compounds(
    "auftraggeber auftragnehmer kaufer mieter lieferant kunde anbieter gesellschaft arbeitgeber arbeitnehmer lizenzgeber lizenznehmer",
    "(?:in)?",
  ),
  connectors: words("fur und & der des -"),
  measures: words(`% prozent millionen milliarden euro jahre januar februar marz april mai juni juli august september
    oktober november dezember`),
  beforeFirm: /\b(?:aktien?|vorstand|aufsichtsrat|tochterfirma) von$/,
  afterFirm: /^wurde (?:\d+ )?(?:gegrundet|ubernommen)\b/,
  naming: /^(?:[,(] )?(?:auch )?(?:namens|genannt|bekannt als)(?: ")?$/,
  defining: /^(?:(?:im folgenden|nachfolgend|nachstehend|kurz|auch|als|der|die|das|:) ?)*$/,
  birth: /^(?:geb\.?|geborene?r?|burgerlich|eigentlich)$/,
  singularVerbs: words("ist hat war wird wurde"),
  isPluralPronoun: (pronoun, next) =>
    pronoun === "sie" && /^(?:sind|\p{Ll}+ten|haben|waren|werden|wurden)$/u.test(next),
};
