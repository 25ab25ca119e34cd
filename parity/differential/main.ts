import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { NEW_HOST, OLD_HOST } from "@pi-claude/testbed";
import { Comparison, TURNS } from "./comparison.ts";

const { values } = parseArgs({
  options: {
    transport: { type: "string", default: "oauth" },
    host: { type: "string", default: "new" },
    days: { type: "string", default: "200" },
    seed: { type: "string", default: "1" },
    minutes: { type: "string", default: "Infinity" },
    jobs: { type: "string", default: String(Math.min(availableParallelism(), 8)) },
    verbose: { type: "boolean", default: false },
  },
});
const { transport, verbose } = values;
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
    "Usage: compare [--transport oauth|cli] [--host new|old] [--days 200] [--seed 1] [--minutes N] [--jobs N] [--verbose]",
  );
  process.exit(2);
}

console.log(
  `${days} days of ${TURNS} prompts from seed ${first}: ${transport} against pi's own provider, on ${host.name}.`,
);
const total = { compared: 0, rescued: 0, nearLimit: 0, promptKept: 0, compactions: 0 };
let [played, failedDays] = [0, 0];

async function playDays(comparison: Comparison): Promise<void> {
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

await Promise.all(Array.from({ length: Math.min(jobs, days) }, () => playDays(new Comparison(host, transport))));
console.log(`
Days played                           ${played}
Requests answered on both providers   ${total.compared}
Answered only on ours                 ${total.rescued}
Let off, at the very edge of a limit  ${total.nearLimit}
Let off, for a prompt that ours kept  ${total.promptKept}
Compactions on ours                   ${total.compactions}
`);
console.log(failedDays > 0 ? `FAILED on ${failedDays} days. Replay one with --seed N --days 1 --verbose.` : "Passed.");
process.exitCode = failedDays > 0 ? 1 : 0;
