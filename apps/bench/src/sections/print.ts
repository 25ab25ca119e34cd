import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { reply, text } from "@pi-claude/model-server";
import { runPi } from "@pi-claude/testbed";
import { type Contender, FLOOR, OAUTH, onOldHost, WARM } from "../contenders.ts";
import { openStage } from "../stage.ts";
import { ms, type Table } from "../table.ts";

const RUNS = 3;

export async function print(caches: string): Promise<Table> {
  const rows: string[][] = [];
  for (const contender of [FLOOR, WARM, OAUTH]) {
    rows.push([contender.name, await run(contender, caches), await run(onOldHost(contender), caches)]);
  }
  return {
    title: `A whole pi -p of one request, the fastest of ${RUNS}; in brackets the first, when pi has compiled nothing yet`,
    columns: ["", "pi 1.11", "pi 0.73"],
    rows,
  };
}

async function run(contender: Contender, caches: string): Promise<string> {
  await using stage = await openStage(contender, mkdtempSync(join(caches, "empty-")));
  stage.server.script = () => reply(text("Hello."));
  const times: number[] = [];
  while (times.length < RUNS) {
    const startedAt = performance.now();
    await runPi(stage.box, contender.host, ["-p", "Hello"], contender);
    stage.expectRequests(times.push(performance.now() - startedAt));
  }
  return `${ms(Math.min(...times))} (${ms(times[0] ?? Number.NaN)})`;
}
