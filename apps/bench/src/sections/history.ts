import { setTimeout as sleep } from "node:timers/promises";
import { reply, text, toolCall } from "@pi-claude/model-server";
import type { PiSession } from "@pi-claude/testbed";
import { type Contender, FLOOR, OAUTH, WARM } from "../contenders.ts";
import { MODEL, RESULT, writeSession } from "../long-session.ts";
import { gaps, median, processorMs, untilIdle } from "../measure.ts";
import { openStage, type Stage, TYPING_MS } from "../stage.ts";
import { count, ms } from "../table.ts";
import type { Result } from "../targets.ts";

const [SHORTEST, LONGEST] = [20, 1000];
const SIZES = [SHORTEST, 200, LONGEST];
const CONTENDERS = [FLOOR, OAUTH, WARM];
const TURNS = 3;
/** Only a spare has a use for the time that a reply takes. */
const PACE = { spare: { delayMs: 1000, steps: 3 }, direct: { delayMs: 20, steps: 6 } };

type Pace = typeof PACE.direct;

interface Step {
  gapMs: number;
  processorMs: number;
}

interface Run {
  contender: Contender;
  rounds: number;
  stage: Stage;
  pi: PiSession;
  pace: Pace;
  steps: Step[];
}

/** All contenders and sizes take turns, so that a slow minute of the machine falls on all alike. */
export async function history(caches: string): Promise<Result> {
  await using open = new AsyncDisposableStack();
  const runs: Run[] = [];
  for (const contender of CONTENDERS) {
    for (const rounds of SIZES) {
      const stage = open.use(await openStage(contender, caches));
      const args = ["--session", writeSession(stage.box, rounds, contender.provider)];
      const pi = open.use(await stage.start({ model: MODEL, args }));
      runs.push({ contender, rounds, stage, pi, pace: contender === WARM ? PACE.spare : PACE.direct, steps: [] });
    }
  }
  await sleep(TYPING_MS);
  // The first turn warms pi up, and is not counted.
  for (const run of runs) await takeTurn({ ...run, pace: { ...run.pace, delayMs: 0 } });
  for (let turn = 0; turn < TURNS; turn++) {
    for (const run of runs) run.steps.push(...(await takeTurn(run)));
  }

  const typical = (key: keyof Step, contender: Contender, rounds: number): number =>
    median(
      runs.find((run) => run.contender === contender && run.rounds === rounds)?.steps.map((step) => step[key]) ?? [],
    );
  const growth = (of: Contender): number => typical("gapMs", of, LONGEST) / typical("gapMs", of, SHORTEST);
  return {
    title: "Reply to next request, and in brackets the processor time of pi's main thread for a step",
    columns: ["", ...SIZES.map((rounds) => `${count(rounds)} rounds`)],
    rows: CONTENDERS.map((one) => [
      one.name,
      ...SIZES.map((rounds) => `${ms(typical("gapMs", one, rounds))} (${ms(typical("processorMs", one, rounds))})`),
    ]),
    ratios: { growth: { cli: growth(WARM), oauth: growth(OAUTH) } },
  };
}

async function takeTurn({ stage, pi, pace: { delayMs, steps } }: Run): Promise<Step[]> {
  const { server, box } = stage;
  const path = box.write("file.txt", RESULT);
  const from = server.requests.length;
  const spent: number[] = [];
  server.script = () => {
    const step = spent.push(processorMs(pi.pid));
    return reply(step > steps ? text("Done.") : toolCall("read", { path }), { delayMs });
  };
  await pi.prompt("Go on.");
  // A spare that is still starting would slow the next contender.
  await untilIdle(box);
  stage.expectRequests(from + steps + 1);
  return gaps(server.requests.slice(from)).map((gapMs, at) => ({
    gapMs,
    processorMs: (spent[at + 1] ?? Number.NaN) - (spent[at] ?? Number.NaN),
  }));
}
