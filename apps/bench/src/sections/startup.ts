import { setTimeout as sleep } from "node:timers/promises";
import { type Contender, FLOOR, OAUTH, onOldHost, WARM } from "../contenders.ts";
import { median } from "../measure.ts";
import { openStage, TYPING_MS } from "../stage.ts";
import { ms, type Table } from "../table.ts";

/** pi 0.73 takes three times as long to start. */
const STARTS = { current: 15, old: 5 };
const UNUSED: Contender = { ...WARM, name: "another provider selected", provider: FLOOR.provider };
const CONTENDERS = [FLOOR, UNUSED, WARM, OAUTH];

export async function startup(caches: string): Promise<Table> {
  const columns = [
    await run(CONTENDERS, STARTS.current, caches),
    await run(CONTENDERS.map(onOldHost), STARTS.old, caches),
  ];
  return {
    title: "From pi's start to its answer to a first command",
    columns: ["", "pi 1.11", "pi 0.73"],
    rows: CONTENDERS.map(({ name }, at) => [at ? name : "no extension", ...columns.map((cells) => cells[at] ?? "")]),
  };
}

async function run(contenders: Contender[], starts: number, caches: string): Promise<string[]> {
  await using open = new AsyncDisposableStack();
  const runs = [];
  for (const contender of contenders) {
    const stage = open.use(await openStage(contender, caches));
    // The first start compiles the extension, and fills pi's cache.
    await using _first = await stage.start();
    await sleep(TYPING_MS);
    runs.push({ stage, times: [] as number[] });
  }
  for (let start = 0; start < starts; start++) {
    for (const { stage, times } of runs) {
      const startedAt = performance.now();
      await using _pi = await stage.start();
      times.push(performance.now() - startedAt);
    }
  }
  // Each start is set against the nearest one without the extension, since the machine's speed drifts.
  const [alone = [], ...others] = runs.map(({ times }) => times);
  const added = others.map((times) => median(times.map((time, at) => time - (alone[at] ?? Number.NaN))));
  return [ms(median(alone)), ...added.map((time) => `${time < 0 ? "" : "+"}${ms(time)}`)];
}
