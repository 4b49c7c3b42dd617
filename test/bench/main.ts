/** The speed and memory figures in docs/figures.md. Peak memory is read from /proc, so it needs Linux. */
import { runSections } from "./sections.js";
import { books, formats, longLine, memory, startUp } from "./speed/books.js";
import { interfaces } from "./speed/interfaces.js";
import { againstPeer, workers } from "./speed/limits.js";
import { mergeAlone } from "./speed/merge.js";
import { hugeArray, recordMemory } from "./speed/records.js";
import { churn, latency } from "./speed/server.js";

await runSections({
  start: startUp,
  peer: againstPeer,
  workers,
  interfaces,
  books,
  memory,
  line: longLine,
  formats,
  merge: mergeAlone,
  "record-memory": recordMemory,
  array: hugeArray,
  latency,
  churn,
});
