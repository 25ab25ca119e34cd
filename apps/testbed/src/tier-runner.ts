import { type RunnerTask, type RunnerTestFile, TestRunner } from "vitest";
import { isInTier } from "./tiers.ts";

/** Takes the cases of other tiers out of each file. vitest's own filters would report them as skipped. */
export default class TierRunner extends TestRunner {
  declare onCollected?: (files: RunnerTestFile[]) => unknown;
  #report: TierRunner["onCollected"];

  /** By now vitest has put its reporting in `onCollected`, and the selection has to come before that. */
  onBeforeCollect(): void {
    this.#report ??= this.onCollected;
    this.onCollected = (files) => {
      const tier = process.env.TEST_TIER ?? (this.config.testNamePattern ? "all" : "quick");
      // A file may have all its cases in another tier, but one with no case at all is a mistake.
      this.config.passWithNoTests = files.every(({ tasks }) => tasks.length > 0);
      for (const file of files) file.tasks = select(file.tasks, tier, "");
      return this.#report?.(files);
    };
  }
}

function select(tasks: RunnerTask[], tier: string, outerTitle: string): RunnerTask[] {
  return tasks.filter((task) => {
    const title = `${outerTitle} ${task.name}`;
    if (task.type === "test") return isInTier(tier, title, task.tags ?? []);
    if (task.tasks.length === 0) return true;
    task.tasks = select(task.tasks, tier, title);
    return task.tasks.length > 0;
  });
}
