#!/usr/bin/env -S node --max-semi-space-size=2
// A small young generation keeps the process's memory flat, and can only be set at launch.
await import("../dist/cli/main.js");
