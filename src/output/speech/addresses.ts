import { Collector } from "../collector.js";
import { csvFormat } from "../csv.js";
import type { Format, FormatOptions } from "../format.js";
import { DEFAULT_MIN_MENTIONS } from "../meetings.js";
import { distinctNames } from "./voices.js";

const HEADER = ["Source", "Target", "Type", "Weight", "section", "section_title", "doc"];

/** Who speaks to whom by section, with the column names that Gephi expects. The weight counts quotes. */
export function addressesFormat({ minMentions = DEFAULT_MIN_MENTIONS }: FormatOptions): Format {
  const collector = new Collector();
  return csvFormat(HEADER, function* (event) {
    for (const { doc, entities, quotes, sections } of collector.push(event)) {
      const nameOf = distinctNames();
      const names = new Map(
        entities
          .filter(({ kind, narrator, mentions }) => (kind !== "pronoun" || narrator) && mentions.length >= minMentions)
          .sort((a, b) => b.mentions.length - a.mentions.length)
          .map((entity) => [entity.id as number | null, nameOf(entity)]),
      );
      const edges = new Map<string, { source: string; target: string; section: number; weight: number }>();
      let section = 0;
      for (const { start, speaker, addressee = null } of quotes) {
        while ((sections[section]?.start ?? Infinity) <= start) section++;
        const [source, target, key] = [names.get(speaker), names.get(addressee), `${section} ${speaker} ${addressee}`];
        if (source === undefined || target === undefined || source === target) continue;
        edges.set(key, { source, target, section, weight: (edges.get(key)?.weight ?? 0) + 1 });
      }
      for (const edge of edges.values())
        yield [
          edge.source,
          edge.target,
          "Directed",
          edge.weight,
          edge.section,
          sections[edge.section - 1]?.title ?? "",
          doc,
        ];
    }
  });
}
