/** The speed and memory figures in docs/figures.md. Peak memory is read from /proc, so it needs Linux. */
import { faults } from "./faults.js";
import { runSections } from "./sections.js";
import { effiBriest, longBook, longLine, memory, startUp } from "./speed/books.js";
import { interfaces } from "./speed/interfaces.js";
import { againstPeer, ceiling, workers } from "./speed/limits.js";
import { mergeAlone } from "./speed/merge.js";
import { readingView } from "./speed/page.js";
import { readerMemory, readerSpeed } from "./speed/readers.js";
import { hugeArray, recordMemory } from "./speed/records.js";
import { churn, latency } from "./speed/server.js";

await runSections({
  start: startUp,
  peer: againstPeer,
  workers,
  ceiling,
  interfaces,
  effi: effiBriest,
  memory,
  line: longLine,
  "war-and-peace": longBook,
  merge: mergeAlone,
  "record-memory": recordMemory,
  array: hugeArray,
  latency,
  churn,
  readers: readerSpeed,
  "reader-memory": readerMemory,
  page: readingView,
  faults,
});
