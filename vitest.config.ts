import { defineConfig } from "vitest/config";

const inBrowser = ["tests/browser/**/*.test.js", "tests/practice/**/*.test.js"];

// These start programs, or read what the build makes.
const needBuild = ["tests/manifest.test.js", "tests/tools/**/*.test.js", "tests/packs/**/*.test.js"];

// These play thousands of random moves.
const longRunning = [
  "tests/soak/fuzz.test.js",
  "tests/corrections/from-start.test.js",
  "tests/sim/{both-hosts,options}.test.js",
];

// Tests import files below the entry points, which would have done this for them.
const english = "module/sim/english-words.ts";

// The time limits are there to end a hang. They leave room for a slow, busy machine.
export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: "fast",
          include: ["tests/**/*.test.js"],
          exclude: [...inBrowser, ...needBuild, ...longRunning],
          testTimeout: 60_000,
          maxWorkers: "100%",
          pool: "threads",
          setupFiles: [english],
          // Loading the source again for each file would take longer than most of the tests do.
          isolate: false,
        },
      },
      {
        test: {
          name: "slow",
          include: [...needBuild, ...longRunning],
          testTimeout: 60_000,
          hookTimeout: 60_000,
          setupFiles: [english],
          maxWorkers: "100%",
        },
      },
      {
        test: {
          name: "browser",
          include: inBrowser,
          testTimeout: 180_000,
          hookTimeout: 180_000,
          expect: { poll: { timeout: 20_000 } },
          // A test often waits, so a third worker keeps two cores busy.
          maxWorkers: 3,
          // What is tested lives in pages that each test loads afresh, so files can share a worker and its browser.
          isolate: false,
          setupFiles: ["tests/support/tear-down.js"],
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
