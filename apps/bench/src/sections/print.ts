import { mkdirSync, rmSync } from "node:fs";
import { reply, text } from "@pi-claude/model-server";
import { runPi } from "@pi-claude/testbed";
import { type Contender, FLOOR, OAUTH, WARM } from "../contenders.ts";
import { median } from "../measure.ts";
import { openStage, type Stage } from "../stage.ts";
import { ms } from "../table.ts";
import { type Result, times } from "../targets.ts";

const ROUNDS = 25;

type Kind = "first" | "later";
type Runs = Record<Kind, number[]> & { contender: Contender; stage: Stage };

export async function print(caches: string): Promise<Result> {
  await using open = new AsyncDisposableStack();
  const prepare = async (contender: Contender): Promise<Runs> => {
    const stage = open.use(await openStage(contender, caches));
    stage.server.script = () => reply(text("Hello."));
    const runs = { contender, stage, first: [], later: [] };
    // Not counted: it builds the extension if the install script has not, and reads the programs from disk.
    await timeRun(runs);
    return runs;
  };
  const [floor, cli, oauth] = [await prepare(FLOOR), await prepare(WARM), await prepare(OAUTH)];
  const all = [floor, cli, oauth];

  // The contenders take turns, since the machine's speed drifts.
  for (let round = 0; round < ROUNDS; round++) {
    for (const runs of all) {
      rmSync(runs.stage.box.tmp, { recursive: true });
      mkdirSync(runs.stage.box.tmp);
      runs.first.push(await timeRun(runs));
    }
    for (const runs of all) runs.later.push(await timeRun(runs));
  }

  const ratio = (runs: Runs, kind: Kind): number => median(runs[kind]) / median(floor[kind]);
  const cell = (runs: Runs, kind: Kind): string => `${ms(median(runs[kind]))}, ${times(ratio(runs, kind))}`;
  return {
    title: `A whole pi -p of one request, the median of ${ROUNDS}`,
    columns: ["", "First run, with an empty temporary folder", "Later runs"],
    rows: all.map((runs) => [runs.contender.name, cell(runs, "first"), cell(runs, "later")]),
    ratios: {
      firstPrint: { cli: ratio(cli, "first"), oauth: ratio(oauth, "first") },
      laterPrint: { cli: ratio(cli, "later"), oauth: ratio(oauth, "later") },
    },
  };
}

async function timeRun({ contender, stage }: Runs): Promise<number> {
  const before = stage.server.requests.length;
  const startedAt = performance.now();
  const { stdout, stderr } = await runPi(stage.box, contender.host, ["-p", "Hello"], contender);
  const time = performance.now() - startedAt;
  if (stdout !== "Hello.\n" || stderr) throw new Error(`${contender.name}: pi printed "${stdout}${stderr}"`);
  stage.expectRequests(before + 1);
  return time;
}
