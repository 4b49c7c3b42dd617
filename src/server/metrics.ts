import { collectDefaultMetrics, Counter, Gauge, Registry } from "prom-client";
import type { CorefEvent } from "../events.js";
import type { Pool } from "../inference/pool.js";

export class Metrics {
  readonly registry = new Registry();
  readonly documents = new Counter({
    name: "coref_documents_total",
    help: "Documents, by protocol and outcome",
    labelNames: ["protocol", "outcome"],
    registers: [this.registry],
  });
  readonly #sentences = new Counter({
    name: "coref_sentences_total",
    help: "Sentences resolved",
    registers: [this.registry],
  });
  readonly #mentions = new Counter({
    name: "coref_mentions_total",
    help: "Mentions found",
    registers: [this.registry],
  });

  constructor(pool: Pool, openDocuments: () => number) {
    const gauge = (name: string, help: string, read: () => number): void =>
      this.registry.registerMetric(
        new Gauge({
          name,
          help,
          registers: [],
          collect() {
            this.set(read());
          },
        }),
      );
    gauge("coref_open_documents", "Connections and requests in progress", openDocuments);
    gauge("coref_waiting_tasks", "Model runs that wait for a worker", () => pool.waiting);
    collectDefaultMetrics({ register: this.registry });
  }

  observe({ type }: CorefEvent): void {
    if (type === "sentence") this.#sentences.inc();
    else if (type === "mention") this.#mentions.inc();
  }
}
