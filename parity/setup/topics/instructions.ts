import { join, relative } from "node:path";
import type { RecordedRequest } from "@pi-claude/model-server";
import { Dice } from "../../differential/dice.ts";
import { DELIBERATE, MANAGED, type Marked, makeWorld } from "../instructions/world.ts";
import { openStage } from "../stage.ts";
import type { Compare, Difference } from "../topic.ts";

/** Which texts reach the model, with which request, and in what order. */
export const compare: Compare = async (seed, host) => {
  const { world, marked, reads, approval, instructionFiles } = makeWorld(new Dice(seed));
  await using stage = await openStage(world, host, { instructions: true });
  const { box } = stage;
  for (const path of Object.keys(world.files).filter((each) => each.startsWith(`${MANAGED}/`)))
    box.write(join(box.managedDir, relative(MANAGED, path)), box.read(path));
  const steps = [{ prompt: "Go", reads }];
  const theirs = arrivals((await stage.cli(steps)).requests[0]);
  const ours = arrivals((await stage.pi(steps)).requests[0]);
  box.configure({ transport: "oauth" });
  const [pisOwn] = arrivals((await stage.pi([{ prompt: "Go" }])).requests[0]);

  const differences: Difference[] = [];
  const fileOf = (mark: string): Marked => marked[Number.parseInt(mark, 10)];
  const lineOf = (file: Marked): Marked[] => (file ? [file, ...lineOf(file.parent)] : []);
  const when = (marks: string[][], mark: string): string =>
    marks.flatMap((some, at) => some.filter((each) => each === mark).map(() => reads[at - 1] ?? "start")).join() ||
    "never";
  const setting = `In ${world.cwd}, approval ${approval}`;
  const marks = new Set([...marked.map((_file, number) => `${number}_`), ...theirs.flat(), ...ours.flat()]);
  const agreed = new Set<string>();
  for (const mark of marks) {
    if (when(theirs, mark) === when(ours, mark)) {
      agreed.add(mark);
      continue;
    }
    const line = lineOf(fileOf(mark));
    const isOwn = pisOwn.includes(mark) && when(ours, mark) === "start";
    // Each of these goes one way: pi sends more of the first, and less of the others.
    const applies = (reason?: string) => reason && when(reason === DELIBERATE.near ? theirs : ours, mark) === "never";
    const origin = line.map(({ path, how }) => `${path} (${how})`).join("\n  from ");
    differences.push({
      detail: `${setting}: M_${mark} ${origin}\nclaude: ${when(theirs, mark)}. pi: ${when(ours, mark)}.`,
      deliberate: isOwn ? DELIBERATE.own : line.map(({ deliberate }) => deliberate).find(applies),
    });
  }

  for (const at of theirs.keys()) {
    const [a, b] = [theirs, ours].map((all) => all[at].filter((mark) => agreed.has(mark)).map(fileOf));
    const names = (files: Marked[], inRules = true) =>
      files.map(({ path, rules, among }) => (!inRules && (rules ?? among)) || path).join(", ");
    if (names(a) === names(b)) continue;
    // Where both kinds are read, the CLI may put an AGENTS.md anywhere among the project's files.
    const isPlaced = ({ among }: Marked): boolean => !among || instructionFiles !== "claude-md-and-agents-md";
    const [coarseA, coarseB] = [a, b].map((files) => names(files.filter(isPlaced), false));
    differences.push({
      detail: `${setting}: the order with ${reads[at - 1] ?? "the first request"}\nclaude: ${names(a)}\npi: ${names(b)}`,
      deliberate: coarseA === coarseB ? DELIBERATE.order : undefined,
    });
  }
  return { compared: { files: marked.length, "texts sent": theirs.flat().length, orders: theirs.length }, differences };
};

/** For each request, the marks that are new in it. */
function arrivals(requests: RecordedRequest[]): string[][] {
  const all = requests.map(
    ({ body }) => JSON.stringify([body.system, body.messages]).match(/(?<=M_)\d+_[a-z]*/g) ?? [],
  );
  return all.map((marks, at) => marks.slice(all[at - 1]?.length));
}
