import { defineConfig } from "vitest/config";

const NEEDS = ["corpora", "browser", "redis", "tmpfs", "validator"];
const shared = { testTimeout: 120_000, hookTimeout: 60_000, setupFiles: ["test/support/setup.ts"] };

/** A test named NAME.redis.test.ts needs Redis, and so on. Each need has a script of its own. */
export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...shared,
          name: "default",
          include: ["test/**/*.test.ts"],
          exclude: NEEDS.map((need) => `**/*.${need}.test.ts`),
        },
      },
      ...NEEDS.map((name) => ({ test: { ...shared, name, include: [`test/**/*.${name}.test.ts`] } })),
    ],
  },
});
