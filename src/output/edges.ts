import { csvFormat } from "./csv.js";
import type { Format, FormatOptions } from "./format.js";
import { networks } from "./meetings.js";

const HEADER = ["Source", "Target", "Type", "Weight", "paragraphs", "exchanges", "section", "section_title", "doc"];

/** The network's edges by section, with the column names that Gephi expects. People who share a name are numbered. */
export function edgesFormat({ minMentions }: FormatOptions): Format {
  const networksOf = networks(minMentions);
  return csvFormat(HEADER, function* (event) {
    for (const { doc, people, edges, titles } of networksOf(event)) {
      const uses = new Map<string, number>();
      const names = new Map<number, string>();
      for (const { entity, name } of people.toSorted((a, b) => b.mentions - a.mentions)) {
        uses.set(name, (uses.get(name) ?? 0) + 1);
        names.set(entity, uses.get(name) === 1 ? name : `${name} (${uses.get(name)})`);
      }
      for (const { source, target, paragraphs, exchanges, section } of edges) {
        yield [
          names.get(source)!,
          names.get(target)!,
          "Undirected",
          paragraphs + exchanges,
          paragraphs,
          exchanges,
          section,
          titles[section]!,
          doc,
        ];
      }
    }
  });
}
