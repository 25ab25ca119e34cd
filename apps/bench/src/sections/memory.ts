import { COLD, type Contender, FLOOR, OAUTH, RIVAL, WARM } from "../contenders.ts";
import { median, memoryMb } from "../measure.ts";
import { Reader, takeTurns } from "../reader.ts";
import { count, type Table } from "../table.ts";

const READS = 4;
const SAMPLE_MS = 70;

/** One contender at a time, since a page that it shared with another would count by half. */
export async function memory(caches: string): Promise<Table> {
  const rows: string[][] = [];
  for (const contender of [FLOOR, RIVAL, WARM, COLD, OAUTH]) rows.push(await run(contender, caches));
  return { title: `pi and all its children, during a prompt of ${READS} reads`, columns: ["", "Memory", "Peak"], rows };
}

async function run(contender: Contender, caches: string): Promise<string[]> {
  await using stack = new AsyncDisposableStack();
  const readers = await Reader.openAll(stack, [contender], caches);
  const megabytes: number[] = [];
  using _watcher = setInterval(() => megabytes.push(...readers.map(({ stage }) => memoryMb(stage.box))), SAMPLE_MS);
  await takeTurns(readers, [READS]);
  return [contender.name, `${count(median(megabytes))} MB`, `${count(Math.max(...megabytes))} MB`];
}
