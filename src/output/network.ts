import { createRequire } from "node:module";
import type { Format, FormatOptions } from "./format.js";
import { networks, summed } from "./meetings.js";

/** XML cannot hold these, even escaped. */
const NOT_XML = /[\p{Cc}\p{Cs}\ufffe\uffff]/gu;

/** GEXF, for Gephi. Several documents are unconnected parts of one graph. */
export function networkFormat({ minMentions }: FormatOptions): Format {
  // Loaded here, so that other formats do not wait for them.
  const require = createRequire(import.meta.url);
  const { UndirectedGraph } = require("graphology") as typeof import("graphology");
  const gexf = require("graphology-gexf") as typeof import("graphology-gexf");
  const graph = new UndirectedGraph();
  const networksOf = networks(minMentions);
  const clean = (text: string): string => text.replace(NOT_XML, "\ufffd");
  let documents = 0;
  return {
    push(event) {
      for (const { doc, people, edges } of networksOf(event)) {
        const prefix = `d${++documents}e`;
        for (const { entity, name, key, class: type, pronouns, mentions, quotes } of people) {
          graph.addNode(prefix + entity, {
            label: clean(name),
            doc: clean(doc),
            key: clean(key ?? ""),
            class: type,
            pronouns: pronouns ?? "",
            mentions,
            quotes,
          });
        }
        for (const { source, target, paragraphs, exchanges } of summed(edges)) {
          graph.addEdgeWithKey(`${prefix}${source}-${target}`, prefix + source, prefix + target, {
            weight: paragraphs + exchanges,
            paragraphs,
            exchanges,
          });
        }
      }
      return [];
    },
    flush: () => [`${gexf.write(graph)}\n`],
  };
}
