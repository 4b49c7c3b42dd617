/** The speed and memory figures in docs/figures.md. Peak memory is read from /proc, so it needs Linux. */
import { runSections } from "./sections.js";
import { bareEncoder, books, formats, longLine, memory, startUp } from "./speed/books.js";
import { mergeAlone } from "./speed/merge.js";
import { hugeArray, recordMemory, recordSpeed } from "./speed/records.js";
import { churn, latency } from "./speed/server.js";

await runSections({
  start: startUp,
  encoder: bareEncoder,
  books,
  memory,
  line: longLine,
  formats,
  merge: mergeAlone,
  records: recordSpeed,
  "record-memory": recordMemory,
  array: hugeArray,
  latency,
  churn,
});
