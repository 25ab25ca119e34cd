import { billedInput } from "@pi-claude/model-server";
import type { Contender } from "../contenders.ts";
import { sum } from "../measure.ts";
import { openStage } from "../stage.ts";
import { NOT_COMPARABLE } from "../targets.ts";
import { Desk, MODEL, OTHER_MODEL } from "./desk.ts";

const WINDOW = { models: [MODEL, OTHER_MODEL], tokens: 200_000 };

export type Episode = (desk: Desk) => Promise<void>;

export interface Bill {
  /** With the requests that keep the cache warm. */
  billed: number;
  /** Without them. */
  requests: number;
  warmings: number;
  facts: string[];
  unanswered: number;
}

/** Plays an episode at a desk where no pi runs yet. */
export async function billOf(contender: Contender, caches: string, episode: Episode, pauses?: number[]): Promise<Bill> {
  await using stage = await openStage(contender, caches, { window: WINDOW });
  const desk = new Desk(contender, stage, pauses);
  await episode(desk);
  const { requests } = stage.server;
  const { facts, unanswered, warmings } = desk;
  return { billed: billedInput(requests), requests: requests.length - warmings, warmings, facts, unanswered };
}

/** Plays each episode in a new session, as a user of RPC. */
export async function billsOf(
  contender: Contender,
  caches: string,
  episodes: Episode[],
  pauses?: number[],
): Promise<Bill[]> {
  const bills: Bill[] = [];
  for (const episode of episodes) {
    const inSession: Episode = async (desk) => {
      await desk.open();
      await episode(desk);
      await desk.close();
    };
    bills.push(await billOf(contender, caches, inSession, pauses));
  }
  return bills;
}

export function whole(bills: Bill[]): Bill {
  const total = (key: Exclude<keyof Bill, "facts">): number => sum(bills.map((bill) => bill[key]));
  return {
    billed: total("billed"),
    requests: total("requests"),
    warmings: total("warmings"),
    facts: [],
    unanswered: total("unanswered"),
  };
}

/** Leaving out content or failing is cheap, so such a bill meets no target. */
export function ratio(bill: Bill, floor: Bill): number {
  return lost(bill, floor) > 0 || bill.unanswered > floor.unanswered ? NOT_COMPARABLE : bill.billed / floor.billed;
}

export function cell(amount: string, bill: Bill, floor: Bill): string {
  const { requests, warmings, unanswered } = bill;
  const flaws = Object.entries({ "prompts lost": lost(bill, floor), unanswered }).filter(([, prompts]) => prompts > 0);
  const counts = warmings > 0 ? `${requests} + ${warmings}` : requests;
  return [`${amount} (${counts})`, ...flaws.map(([flaw, prompts]) => `${flaw}: ${prompts}`)].join(", ");
}

function lost({ facts }: Bill, floor: Bill): number {
  return floor.facts.filter((fact) => !facts.includes(fact)).length;
}
