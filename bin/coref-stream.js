#!/usr/bin/env -S node --max-semi-space-size=2 --heap-growing-percent=30
// By default V8 lets its heap grow for minutes before it settles. These flags can only be set at launch.
await import("../dist/cli/main.js");
