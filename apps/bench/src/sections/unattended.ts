import { type Contender, FLOOR, FLOOR_AT_DEFAULT, OAUTH } from "../contenders.ts";
import { type Bill, billOf, cell, ratio } from "../day/bill.ts";
import type { Step } from "../day/desk.ts";
import { count } from "../table.ts";
import { type Result, times } from "../targets.ts";

const reads = (length: number): Step[] => Array(length).fill({ read: 9000 });

/** Each is one `pi -p`. The first outgrows the window, and in the second a five-minute cache would expire. */
export const RUNS = {
  "60 reads of 9k": reads(60),
  "16 reads of 9k, and jobs of 2, 7, 12 and 25 minutes": [2, 7, 12, 25].flatMap((job) => [...reads(4), { job }]),
} satisfies Record<string, Step[]>;

export function billOfRun(contender: Contender, caches: string, steps: Step[]): Promise<Bill> {
  return billOf(contender, caches, (desk) => desk.print(steps));
}

export async function unattended(caches: string): Promise<Result> {
  const rows: string[][] = [];
  const ratios: number[] = [];
  for (const [name, steps] of Object.entries(RUNS)) {
    const run = (contender: Contender): Promise<Bill> => billOfRun(contender, caches, steps);
    const [floor, oauth, hour] = await Promise.all([run(FLOOR_AT_DEFAULT), run(OAUTH), run(FLOOR)]);
    const others = [oauth, hour].map((bill) => cell(times(bill.billed / floor.billed), bill, floor));
    rows.push([name, cell(count(floor.billed), floor, floor), ...others]);
    ratios.push(ratio(oauth, floor));
  }
  return {
    title:
      "Billed input of one pi -p against pi's own provider at its default; in brackets the requests + pi's warming",
    columns: ["", FLOOR_AT_DEFAULT.name, OAUTH.name, `${FLOOR.name}, one-hour cache`],
    rows,
    ratios: { unattendedBill: { oauth: Math.max(...ratios) } },
  };
}
