import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { AgentSession, type ExtensionAPI, type ToolDefinition } from "@mariozechner/pi-coding-agent";

/** As much of pi's private cache warmer as is needed to fire its timer. pi 0.73 has none. */
interface Warmer {
  run?: { nextWarmAt: number; timer?: NodeJS.Timeout };
  refresh(run: object): Promise<void>;
}

/**
 * A pi extension that lets minutes pass at once: `/pause 20` between prompts, and the tool `slow_job` within a run. pi's
 * own warmer decides on each request that falls due meanwhile, and sends it. `clock.ts` has the server's side.
 */
export default function clock(pi: ExtensionAPI): void {
  const file = join(process.env.HOME ?? "", "clock.json");
  let passed: number = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).passed : 0;
  let warmer: Warmer | undefined;
  Date.now = () => Math.floor(performance.timeOrigin + performance.now()) + passed;
  const { prompt } = AgentSession.prototype;
  AgentSession.prototype.prompt = function (...given) {
    warmer = (this as unknown as { _cacheWarmer?: Warmer })._cacheWarmer;
    return prompt.apply(this, given);
  };

  function moveTo(ms: number, isWarming: boolean): void {
    passed = Math.max(passed, ms);
    writeFileSync(file, JSON.stringify({ passed, isWarming }));
  }

  async function pass(minutes: number): Promise<void> {
    const end = passed + minutes * 60_000;
    for (let run = warmer?.run; run; run = warmer?.run) {
      const due = passed + run.nextWarmAt - Date.now();
      if (due > end) break;
      moveTo(due, true);
      clearTimeout(run.timer);
      await warmer?.refresh(run);
    }
    moveTo(end, false);
  }

  pi.registerCommand("pause", { handler: (minutes) => pass(Number(minutes)) });
  if (!process.env.CLOCK_TOOL) return;
  pi.registerTool({
    name: "slow_job",
    label: "Slow job",
    description: "Runs a job that takes minutes",
    parameters: { type: "object", properties: { minutes: { type: "number" } } } as ToolDefinition["parameters"],
    async execute(_id, input) {
      await pass((input as { minutes: number }).minutes);
      return { content: [{ type: "text", text: "The job has passed." }], details: {} };
    },
  });
}
