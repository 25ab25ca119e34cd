import { billedInput } from "@pi-claude/model-server";
import { type Contender, FLOOR, FLOOR_AT_DEFAULT, OAUTH, WARM } from "../contenders.ts";
import { Desk, MODEL, OTHER_MODEL } from "../day/desk.ts";
import { EPISODES } from "../day/episodes.ts";
import { sum } from "../measure.ts";
import { openStage } from "../stage.ts";
import { count } from "../table.ts";
import { NOT_COMPARABLE, type Result, times } from "../targets.ts";

const WINDOW = { models: [MODEL, OTHER_MODEL], tokens: 200_000 };

interface Bill {
  billed: number;
  requests: number;
  facts: string[];
  unanswered: number;
}

/** Nothing here is timed, so the contenders run at once. */
export async function day(caches: string): Promise<Result> {
  const days = await Promise.all([FLOOR, WARM, OAUTH, FLOOR_AT_DEFAULT].map((contender) => live(contender, caches)));
  const parts = [...Object.keys(EPISODES), "The whole day"].map((name, at) => {
    const [floor, cli, oauth, atDefault] = days.map((bills) => bills[at] ?? whole(bills)) as [Bill, Bill, Bill, Bill];
    return { name, floor, cli, oauth, atDefault };
  });
  const worst = (key: "cli" | "oauth"): number =>
    Math.max(
      ...parts.map(({ [key]: bill, floor }) => (fallsShort(bill, floor) ? NOT_COMPARABLE : bill.billed / floor.billed)),
    );
  return {
    title: "Billed input against pi's own provider with a one-hour cache; in brackets the model requests",
    columns: ["", FLOOR.name, WARM.name, OAUTH.name, FLOOR_AT_DEFAULT.name],
    rows: parts.map(({ name, floor, cli, oauth, atDefault }) => [
      name,
      cell(count(floor.billed), floor, floor),
      ...[cli, oauth, atDefault].map((bill) => cell(times(bill.billed / floor.billed), bill, floor)),
    ]),
    ratios: { dayBill: { cli: worst("cli"), oauth: worst("oauth") } },
  };
}

async function live(contender: Contender, caches: string): Promise<Bill[]> {
  const bills: Bill[] = [];
  for (const episode of Object.values(EPISODES)) {
    await using stage = await openStage(contender, caches, { window: WINDOW });
    const desk = new Desk(contender, stage);
    await desk.open();
    await episode(desk);
    await desk.close();
    const { requests } = stage.server;
    const { facts, unanswered } = desk;
    bills.push({ billed: billedInput(requests), requests: requests.length, facts, unanswered });
  }
  return bills;
}

function whole(bills: Bill[]): Bill {
  const total = (key: "billed" | "requests" | "unanswered"): number => sum(bills.map((bill) => bill[key]));
  return { billed: total("billed"), requests: total("requests"), facts: [], unanswered: total("unanswered") };
}

function lost({ facts }: Bill, floor: Bill): number {
  return floor.facts.filter((fact) => !facts.includes(fact)).length;
}

/** Leaving out content or failing is cheap, so such a bill meets no target. */
function fallsShort(bill: Bill, floor: Bill): boolean {
  return lost(bill, floor) > 0 || bill.unanswered > floor.unanswered;
}

function cell(amount: string, bill: Bill, floor: Bill): string {
  const { requests, unanswered } = bill;
  const flaws = Object.entries({ "prompts lost": lost(bill, floor), unanswered }).filter(([, prompts]) => prompts > 0);
  return [`${amount} (${requests})`, ...flaws.map(([flaw, prompts]) => `${flaw}: ${prompts}`)].join(", ");
}
