import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { RecordedRequest } from "@pi-claude/model-server";
import { Dice } from "../../differential/dice.ts";
import { cliLists, filesIn, piLists, textsOf, toldIn } from "../skills/lists.ts";
import { BEFORE_ITS_FILES, DELIBERATE, seedWorld } from "../skills/world.ts";
import { openStage, type Step } from "../stage.ts";
import type { Compare, Difference } from "../topic.ts";

/** How many names are typed before the model reads, and how many after. */
const TYPED = 14;
const MARK = /RUN\d+(?=\.)/g;
/** A model whose window both programs take for 200k. */
const MODEL = ["--model", "claude-haiku-4-5"];

/** Which skills and commands there are: for the user, for the model, and behind each `/name`. */
export const compare: Compare = async (seed, host) => {
  const dice = new Dice(seed);
  const world = seedWorld(dice);
  await using stage = await openStage(world, host, { skills: true, commands: true, plugins: true });
  const piOptions = { args: MODEL, env: world.env };
  const reading: Step = { prompt: "Read.", reads: world.reads };

  // The CLI loads a subfolder's skills in the background, so it gets time for those that a read brings in pi.
  const [piReading] = (await stage.pi([reading], piOptions)).requests;
  const [atStart, ...afterReads] = piReading.map((request) => [...toldIn(piLists(request)).keys()]);
  function isBehind(request: RecordedRequest, reads: number): boolean {
    const told = toldIn(cliLists(request));
    return afterReads[reads - 1].some((name) => !atStart.includes(name) && !told.has(name));
  }
  const cliOptions = { args: MODEL, env: { ...world.env, CLAUDE_CODE_DISABLE_BUNDLED_SKILLS: "1" }, isBehind };

  // Most of the names that are typed are ones that the CLI knows. This run changes no file.
  const scout = await stage.cli([reading], cliOptions);
  const own = scout.frames.find(({ response }) => response?.request_id === "start").response.response.commands;
  const cliListed = own.filter(({ description }) => / \((user|project|managed)\)$|^\(p\d\) /.test(description));
  const known = [
    ...cliListed.flatMap(({ name, aliases = [] }) => [name, ...aliases]),
    ...toldIn(cliLists(scout.requests[0].at(-1))).keys(),
  ].filter((name) => !name.includes(" "));
  const typed = (): Step[] =>
    [
      ...dice.some([...new Set(known)], TYPED - 4),
      ...dice.some(world.names.slice(0, 15), 3),
      dice.one(world.names),
    ].map((name) => ({ prompt: `/${name}` }));
  const steps = [{ prompt: "Hello." }, ...typed(), reading, ...typed()];
  // pi goes first, since the CLI counts each use, and the counts decide which descriptions give way.
  const pi = await stage.pi(steps, piOptions);
  const cli = await stage.cli(steps, cliOptions);

  const differences: Difference[] = [];
  const compared = { "names listed": 0, "lines for the model": 0, "files for the model": 0, "names typed": 0 };
  function check(what: keyof typeof compared, name: string, claude: unknown, ours: unknown, reason?: string): void {
    compared[what]++;
    if (claude === ours) return;
    const deliberate =
      reason ?? Object.entries(DELIBERATE).find(([key]) => name.replace(/^\./, "").startsWith(key))?.[1];
    differences.push({ detail: `${what}: ${name}\nclaude: ${claude}\npi:     ${ours}`, deliberate });
  }

  const readAt = steps.indexOf(reading);
  const [first, last] = [(play) => play.requests[0][0], (play) => play.requests[readAt].at(-1)];
  const [cliFirst, cliLast] = [first, last].map((of) => toldIn(cliLists(of(cli))));
  const [piFirst, piLast] = [first, last].map((of) => toldIn(piLists(of(pi))));
  for (const name of new Set([...cliFirst.keys(), ...piFirst.keys()])) {
    check("lines for the model", name, cliFirst.get(name), piFirst.get(name));
  }
  for (const name of new Set([...cliLast.keys(), ...piLast.keys()])) {
    if (cliFirst.has(name) && piFirst.has(name)) continue;
    // Where room is short, the CLI's words about the folder take some of it.
    const [claude, ours] = [cliLast, piLast].map((told) => (world.isTight ? told.has(name) : told.get(name)));
    check("lines for the model", `${name}, after reading`, claude, ours);
  }

  function markIn(path: string): string | undefined {
    const file = path.replace(/^\/etc\/claude-code/, join(stage.box.cwd, "..", "managed"));
    return existsSync(file) ? readFileSync(file, "utf8").match(MARK)?.[0] : undefined;
  }
  for (const [name, file] of filesIn(piLists(last(pi)))) {
    // A description has the number of its file's mark.
    const [id] = piLast.get(name).match(/(?<=About |Title |words )\d+(?![\d…])/) ?? [];
    const mark = markIn(file);
    check("files for the model", name, id ? `RUN${id}` : (mark ?? "a file"), mark);
  }

  const [cliRan, piRan] = [cli, pi].map(({ requests }) => marksRun(requests));
  for (const [at, { prompt }] of steps.entries()) {
    if (!prompt.startsWith("/")) continue;
    const name = prompt.slice(1);
    const isEarly = !cliRan[at] && world.conditional.has(piRan[at]);
    check("names typed", name, cliRan[at], piRan[at], isEarly ? BEFORE_ITS_FILES : undefined);
  }

  const piListed = new Set(
    pi.listed.filter((name) => name !== "claude" && !PIS_OWN.test(name)).map((name) => name.replace(/^skill:/, "")),
  );
  const names = new Set<string>(cliListed.map(({ name }) => name));
  for (const name of new Set([...names, ...piListed])) {
    const isEarly = !names.has(name) && world.waiting.has(name);
    check("names listed", name, names.has(name), piListed.has(name), isEarly ? BEFORE_ITS_FILES : undefined);
  }
  return { compared, differences };
};

const PIS_OWN = /^(?:llama|mcp)$/;

/** For each step, the mark that its prompt brought. */
function marksRun(requests: RecordedRequest[][]): (string | undefined)[] {
  let seen = 0;
  return requests.map(([request]) => {
    if (!request) return undefined;
    const marks = textsOf(request).join("\n").match(MARK) ?? [];
    const fresh = marks.slice(seen).join() || undefined;
    seen = marks.length;
    return fresh;
  });
}
