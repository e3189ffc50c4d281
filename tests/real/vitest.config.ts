import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** The longest files go first, so that no worker is left alone with one at the end. Their sizes don't show it. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const isLong = ({ moduleId }: TestSpecification) =>
      Number(/\/(states\/|starting|packages|channels|kills|keys|reply|answers|demo|run\.)/.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isLong(b) - isLong(a));
  }
}

export default defineConfig({
  test: {
    include: ["tests/real/**/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 60_000,
    // No test mocks a module, so the packages needn't be loaded anew for each file.
    isolate: false,
    // With two cores. A test spends about a third of its time waiting for an agent's own timers.
    maxWorkers: 3,
    sequence: { sequencer: LongestFirst },
    expect: { requireAssertions: true, poll: { timeout: 15_000, interval: 50 } },
  },
});
