import { billedInput } from "@pi-claude/model-server";
import { COLD, type Contender, FLOOR, OAUTH, onOldHost, RIVAL, WARM } from "../contenders.ts";
import { median, sum } from "../measure.ts";
import { FILE_BYTES, REPLY_MS, Reader, type Turn, takeTurns } from "../reader.ts";
import { count, ms } from "../table.ts";
import { type Result, times } from "../targets.ts";

const READS = [8, 8, 8];
/** Further prompts with no reads, which only add to the samples of the time to a request. */
const SHORT_PROMPTS = [0, 0, 0, 0];
const OLD_FLOOR = onOldHost(FLOOR);
const CONTENDERS = [FLOOR, RIVAL, WARM, COLD, OAUTH, OLD_FLOOR, onOldHost(WARM)];

type Figure = "billed" | "promptMs" | "stepMs";

export async function workload(caches: string): Promise<Result> {
  await using stack = new AsyncDisposableStack();
  const readers = await Reader.openAll(stack, CONTENDERS, caches);
  const long = await takeTurns(readers, READS);
  const bills = readers.map(({ stage }) => billedInput(stage.server.requests));
  const short = await takeTurns(readers, SHORT_PROMPTS);
  const figures = long.map((turns, at) => ({
    billed: bills[at] ?? Number.NaN,
    promptMs: median([...turns, ...(short[at] ?? [])].map(({ promptMs }) => promptMs)),
    stepMs: median(turns.flatMap(({ stepMs }) => stepMs)),
  }));
  const figure = (key: Figure, of: Contender): number => figures[CONTENDERS.indexOf(of)]?.[key] ?? Number.NaN;
  const against = (key: Figure, other: Contender): { cli: number; oauth: number } => ({
    cli: figure(key, WARM) / figure(key, other),
    oauth: figure(key, OAUTH) / figure(key, other),
  });

  const rows = CONTENDERS.map((contender, at) => {
    const total = (key: Exclude<keyof Turn, "stepMs">): number => sum(long[at]?.map((turn) => turn[key]) ?? []);
    const floor = contender.host === OLD_FLOOR.host ? OLD_FLOOR : FLOOR;
    return [
      contender.name,
      times(figure("billed", contender) / figure("billed", floor)),
      count(total("requests")),
      ms(figure("promptMs", contender)),
      ms(figure("stepMs", contender)),
      ms(total("processorMs") / total("requests")),
      (total("otherRequests") / total("requests")).toFixed(1),
    ];
  });
  return {
    title: `${READS.length} prompts of ${READS[0]} reads, ${FILE_BYTES / 1000} kB a file, ${REPLY_MS} ms a reply`,
    columns: [
      ...["", "Billed input", "Requests", "Prompt to request", "Reply to next request"],
      ...["Processor time a step", "Other requests a step"],
    ],
    rows,
    ratios: {
      steadyBill: against("billed", FLOOR),
      step: against("stepMs", RIVAL),
      prompt: against("promptMs", RIVAL),
    },
  };
}
