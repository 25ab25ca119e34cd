import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { NEW_HOST, OLD_HOST } from "@pi-claude/testbed";
import { Comparison, TURNS } from "./comparison.ts";
import { SpentComparison } from "./spent-comparison.ts";

const { values } = parseArgs({
  options: {
    transport: { type: "string", default: "oauth" },
    spent: { type: "boolean", default: false },
    host: { type: "string", default: "new" },
    days: { type: "string", default: "200" },
    seed: { type: "string", default: "1" },
    minutes: { type: "string", default: "Infinity" },
    jobs: { type: "string", default: String(Math.min(availableParallelism(), 8)) },
    verbose: { type: "boolean", default: false },
  },
});
const { transport, spent, verbose } = values;
const host = { new: NEW_HOST, old: OLD_HOST }[values.host];
const [days, first, minutes, jobs] = [values.days, values.seed, values.minutes, values.jobs].map(Number);
if (
  (transport !== "cli" && transport !== "oauth") ||
  !host ||
  !Number.isInteger(days + first) ||
  days < 1 ||
  !(minutes > 0 && jobs >= 1)
) {
  console.error(
    "Usage: compare [--transport oauth|cli | --spent] [--host new|old] [--days 200] [--seed 1] [--minutes N] [--jobs N] [--verbose]",
  );
  process.exit(2);
}

const sides = spent ? "a plan that is spent against one that never is" : `${transport} against pi's own provider`;
console.log(`${days} days of ${TURNS} prompts from seed ${first}: ${sides}, on ${host.name}.`);
const LABELS = spent
  ? {
      compared: "Requests that were the same",
      toolRuns: "Tools that ran once on both",
      outages: "Times that the plan was spent",
      takenUp: "Waits that were left and taken up",
      followUps: "Follow-ups queued in a wait",
      letOff: "Days ended by an exception",
    }
  : {
      compared: "Requests answered on both providers",
      rescued: "Answered only on ours",
      nearLimit: "Let off, at the very edge of a limit",
      promptKept: "Let off, for a prompt that ours kept",
      compactions: "Compactions on ours",
    };
const total = Object.fromEntries(Object.keys(LABELS).map((key) => [key, 0]));
let [played, failedDays] = [0, 0];

async function playDays(comparison: Comparison | SpentComparison): Promise<void> {
  try {
    await comparison.open();
    while (played < days && performance.now() < minutes * 60_000) {
      const number = ++played;
      const tally = await comparison.play(first + number - 1, verbose ? { log: console.log } : {});
      for (const key of Object.keys(total)) total[key] += tally[key];
      for (const problem of tally.problems) console.log(problem);
      if (tally.problems.length > 0) failedDays++;
      if (number % 10 === 0) console.log(`Day ${number} is played.`);
    }
  } finally {
    await comparison.close();
  }
}

const open = () => (spent ? new SpentComparison(host) : new Comparison(host, transport));
await Promise.all(Array.from({ length: Math.min(jobs, days) }, () => playDays(open())));
const rows = [["Days played", played], ...Object.entries(LABELS).map(([key, label]) => [label, total[key]])];
console.log(`\n${rows.map(([label, count]) => `${label.padEnd(38)}${count}`).join("\n")}\n`);
console.log(failedDays > 0 ? `FAILED on ${failedDays} days. Replay one with --seed N --days 1 --verbose.` : "Passed.");
process.exitCode = failedDays > 0 ? 1 : 0;
