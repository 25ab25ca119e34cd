// Sessions go from Claude Code to pi and back. At each crossing, what one program sends is compared with the other's.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type RecordedRequest, reply, text, thinking } from "@pi-claude/model-server";
import { startPi } from "@pi-claude/testbed";
import { Dice } from "../../differential/dice.ts";
import { claudeSession } from "../sessions/claude-session.ts";
import { kindOf, Marks, marksIn } from "../sessions/marks.ts";
import { piSession } from "../sessions/pi-session.ts";
import { openStage } from "../stage.ts";
import type { Compare, Comparison } from "../topic.ts";

const LEFT_OUT = {
  THOUGHT: "Thinking",
  NOTE: "Claude Code's own notes in a session",
  FILE: "Claude Code's own notes in a session",
};
const BEYOND = "A break in a session's chain of lines";
const PI_NAMES = ["bash", "read", "write", "edit", "grep", "find"];

export const compare: Compare = async (seed, host) => {
  const [dice, marks] = [new Dice(seed), new Marks()];
  await using stage = await openStage({ files: { "a.txt": "ALPHA\n" } }, host, {});
  const { box, server } = stage;
  const comparison: Comparison = { compared: {}, differences: [] };
  const differs = (detail: string, deliberate?: string) => comparison.differences.push({ detail, deliberate });
  const env = { PI_CLAUDE_TRANSPORT: seed % 2 === 0 ? "cli" : "oauth" };
  await using pi = await startPi(box, host, { env, keepUpdates: false });

  async function askPi(prompt: string): Promise<RecordedRequest> {
    server.script = () => reply(thinking(marks.next("THOUGHT")), text("Done."));
    await pi.prompt(prompt);
    return server.requests.at(-1);
  }
  async function askCli(prompt: string, args: string[], reads: string[] = []): Promise<RecordedRequest> {
    return (await stage.cli([{ prompt, reads }], { args })).requests[0].at(-1);
  }
  async function command(words: string, success: RegExp): Promise<string> {
    await pi.prompt(`/claude ${words}`);
    const told = pi.notices.findLast((notice) => success.test(notice));
    if (!told) throw new Error(`Seed ${seed}: /claude ${words} said ${pi.notices.at(-1)}`);
    pi.notices.length = 0;
    return told.match(success)[1];
  }
  const importing = (id: string) => command(`import ${id}`, /^Imported/);
  const exporting = () => command("export", /claude --resume ([\da-f-]{36})/);

  /** `second` is to hold what `first` holds, in the same order, and no more than the `allowed` marks. */
  function judge(step: string, first: RecordedRequest, second: RecordedRequest, allowed = new Set<string>()): void {
    for (const { refusal } of [first, second]) if (refusal) differs(`${step}: refused with ${refusal.message}`);
    const [before, after] = [first, second].map(({ body }) => marksIn(body.messages));
    for (const mark of before) {
      const what = `${kindOf(mark).toLowerCase()} marks`;
      comparison.compared[what] = (comparison.compared[what] ?? 0) + 1;
      if (!after.includes(mark)) differs(`${step}: ${mark} is lost`, LEFT_OUT[kindOf(mark)]);
    }
    for (const mark of after.filter((one) => !before.includes(one))) {
      differs(`${step}: ${mark} is added`, allowed.has(mark) ? BEYOND : undefined);
    }
    // Where a result or a queued prompt stands among the other results of one reply is of no account.
    const [order, kept] = [before, after].map((list) =>
      inTurns(list.filter((mark) => before.includes(mark) && after.includes(mark))),
    );
    if (!isDeepStrictEqual(order, kept)) differs(`${step}: the order ${order} became ${kept}`);
  }

  const stored = claudeSession(dice, marks, box.cwd);
  const folder = join(box.home, ".claude/projects", box.cwd.replace(/[^a-zA-Z0-9]/g, "-"));
  box.write(join(folder, `${stored.id}.jsonl`), stored.text);
  await importing(stored.id);
  const imported = await askPi("Next.");
  judge("import", await askCli("Next.", ["--resume", stored.id, "--no-session-persistence"]), imported, stored.beyond);

  // Both programs add a turn, so the file that comes back has the CLI's own lines behind ours.
  const inPi = await askPi(marks.next("USER"));
  const id = await exporting();
  const inCli = await askCli("Read on.", ["--resume", id], ["a.txt"]);
  judge("import, export", inPi, inCli);
  await importing(id);
  judge("import, export, import", inCli, await askPi("Next."));

  const sessionPath = box.write(join(box.home, "pi.jsonl"), piSession(dice, marks, box.cwd));
  await pi.send({ type: "switch_session", sessionPath });
  const calls = callsIn(await pi.messages());
  const own = await askPi("Next.");
  const first = await exporting();
  const handed = await askCli("Next.", ["--continue", "--no-session-persistence"]);
  judge("export", own, handed);
  const names = handed.body.messages.flatMap(({ content }) => content).map((block) => block.name);
  for (const name of PI_NAMES.filter((one) => names.includes(one))) differs(`export: a call of ${name} kept that name`);

  await importing(first);
  const back = callsIn(await pi.messages());
  comparison.compared["calls back from an export"] = calls.length;
  if (!isDeepStrictEqual(calls, back))
    differs(`export, import: ${JSON.stringify(calls)}\nbecame ${JSON.stringify(back)}`);
  const [once, twice] = [first, await exporting()].map((name) => saidIn(join(folder, `${name}.jsonl`)));
  const at = [...once, ""].findIndex((message, index) => message !== (twice[index] ?? ""));
  if (at >= 0) differs(`export, import, export: message ${at}, ${once[at]}\nbecame ${twice[at]}`);
  return comparison;
};

/** The marks in order, with those between two of the model's sorted. */
function inTurns(marks: string[]): string[] {
  const turns: string[][] = [[]];
  for (const mark of marks) {
    if (/^(?:SAID|CALL|GIST)/.test(mark)) turns.push([mark], []);
    else turns.at(-1).push(mark);
  }
  return turns.flatMap((turn) => turn.sort());
}

function callsIn(messages): object[] {
  return messages
    .filter(({ role, stopReason }) => role === "assistant" && !["error", "aborted"].includes(stopReason))
    .flatMap(({ content }) => content.filter(({ type }) => type === "toolCall"))
    .map((call) => [call.name, call.arguments]);
}

/** All the messages of a session file, also those before a compaction, without the ids. */
function saidIn(path: string): string[] {
  const lines = readFileSync(path, "utf8").trim().split("\n");
  const withoutIds = (key: string, value: unknown) => (key === "id" || key === "tool_use_id" ? undefined : value);
  const asBlocks = (key: string, value: unknown) =>
    key === "content" && typeof value === "string" ? [{ type: "text", text: value }] : withoutIds(key, value);
  return lines.flatMap((line) => JSON.stringify(JSON.parse(line).message, asBlocks) ?? []);
}
