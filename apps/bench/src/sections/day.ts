import { FLOOR, FLOOR_AT_DEFAULT, OAUTH, WARM } from "../contenders.ts";
import { type Bill, billsOf, cell, ratio, whole } from "../day/bill.ts";
import { EPISODES } from "../day/episodes.ts";
import { count } from "../table.ts";
import { type Result, times } from "../targets.ts";

/** Nothing here is timed, so the contenders run at once. */
export async function day(caches: string): Promise<Result> {
  const days = await Promise.all(
    [FLOOR, WARM, OAUTH, FLOOR_AT_DEFAULT].map((contender) => billsOf(contender, caches, Object.values(EPISODES))),
  );
  const parts = [...Object.keys(EPISODES), "The whole day"].map((name, at) => {
    const [floor, cli, oauth, atDefault] = days.map((bills) => bills[at] ?? whole(bills)) as [Bill, Bill, Bill, Bill];
    return { name, floor, cli, oauth, atDefault };
  });
  const worst = (key: "cli" | "oauth"): number => Math.max(...parts.map((part) => ratio(part[key], part.floor)));
  return {
    title:
      "Billed input against pi's own provider with a one-hour cache; in brackets the model requests + pi's warming",
    columns: ["", FLOOR.name, WARM.name, OAUTH.name, FLOOR_AT_DEFAULT.name, "oauth against that"],
    rows: parts.map(({ name, floor, cli, oauth, atDefault }) => [
      name,
      cell(count(floor.billed), floor, floor),
      ...[cli, oauth, atDefault].map((bill) => cell(times(bill.billed / floor.billed), bill, floor)),
      times(oauth.billed / atDefault.billed),
    ]),
    ratios: { dayBill: { cli: worst("cli"), oauth: worst("oauth") } },
  };
}
