#!/usr/bin/env -S node --max-semi-space-size=4 --initial-old-space-size=64 --heap-growing-percent=30 --no-parallel-scavenge
// By default V8 lets its heap grow for minutes before it settles, collects it several times while starting, and takes the
// workers' cores for small collections. These flags can only be set at launch, and older kernels cut that line at 127 bytes.
import { setFlagsFromString } from "node:v8";

// Inlining large functions doubles the compiler's time on the workers' cores, a second or more, and saves the main thread nothing.
setFlagsFromString("--max-inlined-bytecode-size=100");
setFlagsFromString("--max-inlined-bytecode-size-cumulative=150");
// So does compiling every function that is merely warm.
setFlagsFromString("--invocation-count-for-turbofan=30000");
// The workers start later, and would each fill a heap as large as the first line gives this thread. The model's outputs
// are freed only when the young generation is full.
setFlagsFromString("--max-semi-space-size=1");
setFlagsFromString("--initial-old-space-size=12");
await import("../dist/cli/main.js");
