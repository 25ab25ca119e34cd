import { join } from "node:path";
import { type Contender, FLOOR, FLOOR_AT_DEFAULT, OAUTH } from "../contenders.ts";
import { billsOf, type Episode, ratio, whole } from "../day/bill.ts";
import { CACHE_RULES } from "../day/cache-rules.ts";
import { PAUSE_MINUTES } from "../day/desk.ts";
import { EPISODES } from "../day/episodes.ts";
import { type Result, times } from "../targets.ts";

/** The user's pauses before a prompt, in minutes. */
const PATTERNS = { brisk: [1, 2, 1, 3, 2], mixed: PAUSE_MINUTES, slow: [12, 25, 7, 40, 15] };

/** No session of the day has more than six prompts, which favours a short lifetime. */
const longConversation: Episode = async (desk) => {
  for (let prompt = 0; prompt < 25; prompt++) await desk.prompt({ reads: [3000, 1500] });
};
const WORK = { Day: Object.values(EPISODES), "25 prompts": [longConversation] };

const CONTENDERS: Contender[] = [
  { ...FLOOR, name: `${FLOOR.name}, one-hour cache` },
  OAUTH,
  ...Object.keys(CACHE_RULES).map((name) => ({
    ...FLOOR_AT_DEFAULT,
    name,
    extensions: [join(import.meta.dirname, "../day/cache-rules.ts")],
    env: { CACHE_RULE: name },
  })),
];

/** Whether any simple rule bills a person less than both of pi's lifetimes do. */
export async function lifetimes(caches: string): Promise<Result> {
  const columns = [""];
  const rows = CONTENDERS.map(({ name }) => [name]);
  for (const [work, episodes] of Object.entries(WORK)) {
    for (const [pattern, pauses] of Object.entries(PATTERNS)) {
      const play = async (contender: Contender) => whole(await billsOf(contender, caches, episodes, pauses));
      const [floor, bills] = await Promise.all([play(FLOOR_AT_DEFAULT), Promise.all(CONTENDERS.map(play))]);
      columns.push(`${work}, ${pattern}`);
      for (const [at, bill] of bills.entries()) rows[at]?.push(times(ratio(bill, floor)));
    }
  }
  return { title: "Billed input against pi's own provider at its default, with pi's warming", columns, rows };
}
