import { FLOOR, OAUTH, RIVAL, WARM } from "../contenders.ts";
import { median } from "../measure.ts";
import { Reader, takeTurns } from "../reader.ts";
import { ms, type Table } from "../table.ts";

const ROUND_TRIP_MS = 100;
const READS = [3, 3, 3];
const CONTENDERS = [FLOOR, RIVAL, WARM, OAUTH];

export async function network(caches: string): Promise<Table> {
  await using stack = new AsyncDisposableStack();
  const readers = await Reader.openAll(stack, CONTENDERS, caches, { roundTripMs: ROUND_TRIP_MS });
  const results = await takeTurns(readers, READS);
  return {
    title: `${READS.length} prompts of ${READS[0]} reads at ${ROUND_TRIP_MS} ms a round trip, timed at the server`,
    columns: ["", "Prompt to request", "Reply to next request"],
    rows: results.map((turns, at) => [
      CONTENDERS[at]?.name ?? "",
      ms(median(turns.map(({ promptMs }) => promptMs))),
      ms(median(turns.flatMap(({ stepMs }) => stepMs))),
    ]),
  };
}
