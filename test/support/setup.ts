import * as fc from "fast-check";

fc.configureGlobal({ seed: 20_270_102, numRuns: 150 });
