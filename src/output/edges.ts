import { csvFormat } from "./csv.js";
import type { Format, FormatOptions } from "./format.js";
import { networks } from "./meetings.js";
import { distinctNames } from "./speech/voices.js";

const HEADER = [
  "Source",
  "Target",
  "Type",
  "Weight",
  "paragraphs",
  "exchanges",
  "section",
  "section_title",
  "doc",
  "source_key",
  "target_key",
];

/** The network's edges by section, with the column names that Gephi expects. Nodes that share a name are numbered. */
export function edgesFormat({ minMentions }: FormatOptions): Format {
  const networksOf = networks(minMentions);
  return csvFormat(HEADER, function* (event) {
    for (const { doc, people, edges, titles } of networksOf(event)) {
      const nameOf = distinctNames();
      const nodes = new Map(
        people
          .toSorted((a, b) => b.mentions - a.mentions)
          .map((node) => [node.entity, { name: nameOf(node), key: node.key ?? null }]),
      );
      for (const { source, target, paragraphs, exchanges, section } of edges) {
        const [from, to] = [nodes.get(source)!, nodes.get(target)!];
        const weight = paragraphs + exchanges;
        yield [
          from.name,
          to.name,
          "Undirected",
          weight,
          paragraphs,
          exchanges,
          section,
          titles[section]!,
          doc,
          from.key,
          to.key,
        ];
      }
    }
  });
}
