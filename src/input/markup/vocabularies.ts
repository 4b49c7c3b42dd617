import { labelled } from "../../language/language.js";
import type { Attributes, Role, Vocabulary } from "./elements.js";

const HTML_ROLES = labelled<Role>({
  unseen: "title script style template noscript noframes svg math nav select textarea button iframe object rt rp",
  heading: "h1 h2 h3 h4 h5 h6",
  block: `address article aside body caption center dd details dialog div dl dt fieldset figcaption figure footer form
    header hr legend li main ol p section summary table td th tr ul`,
  preformatted: "pre xmp listing",
  quotation: "blockquote",
  code: "code kbd samp tt var",
  raised: "sup",
  speech: "q",
  "line-break": "br",
});

/** Page numbers, links to notes and to a heading itself, tables of contents, and a site's menus. */
const FURNITURE =
  /(?:^|\s)(?:doc-|mw-)?(?:pagenum|pagebreak|noteref|footnote-ref(?:erence)?|fnanchor|toc(?:tree-wrapper)?|headerlink|editsection|navigation|navheader|navfooter)(?:\s|$)/;

function isFurniture(attributes: Attributes): boolean {
  const kinds = `${attributes["class"] ?? ""} ${attributes["role"] ?? ""} ${attributes["epub:type"] ?? ""}`;
  return FURNITURE.test(kinds) || /display: ?none/.test(attributes["style"] ?? "");
}

export const HTML: Vocabulary = {
  isXml: false,
  roleOf(name, attributes) {
    // A script may show a page that starts out hidden.
    const isPage = name === "html" || name === "body";
    return !isPage && ("hidden" in attributes || isFurniture(attributes))
      ? "unseen"
      : (HTML_ROLES.get(name) ?? "inline");
  },
};

/** TEI's elements, and those of the same meaning in DocBook, JATS and FictionBook. */
const XML_ROLES = labelled<Role>({
  unseen: `teiHeader facsimile standOff sourceDoc note fw figDesc del rdg formula script style
    binary indexterm footnote`,
  preformatted: "programlisting screen",
  heading: "head title",
  division: "div div0 div1 div2 div3 div4 div5 div6 div7 chapter section sec",
  paragraph: "p ab para simpara item cell stage trailer dateline salute signed byline",
  block: "text front body back lg list table row opener closer epigraph figure titlePage castList",
  line: "l",
  wrap: "lb pb cb",
  speech: "said q",
  turn: "sp u",
  speaker: "speaker",
  word: "w",
  code: "code literal",
  inline: "s seg hi name persName placeName orgName rs emph foreign pc c choice",
});

export function xmlRoleOf(name: string, attributes: Attributes, parent: string | undefined): Role {
  // Of the two readings in a choice, the editor's is taken.
  if (parent === "choice" && /^(?:sic|abbr|orig)$/.test(name)) return "unseen";
  const role = XML_ROLES.get(name) ?? "unknown";
  if (role === "wrap" && attributes["break"] === "no") return "word-break";
  // In TEI, a title is a work's, within a sentence.
  return name === "title" && XML_ROLES.get(parent ?? "") !== "division" ? "unknown" : role;
}
