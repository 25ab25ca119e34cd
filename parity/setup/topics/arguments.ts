// The text of a skill or command, after its arguments are filled in, character for character.
import { Dice } from "../../differential/dice.ts";
import { openStage } from "../stage.ts";
import { textOf, typedOf } from "../text/dollars.ts";
import { blocksOf, fileOf, sentIn } from "../text/sent.ts";
import type { Compare, Difference } from "../topic.ts";

const TEXTS = 30;
const MENTIONED = "What the mentioned file holds";

export const compare: Compare = async (seed, host) => {
  const dice = new Dice(seed);
  const cases = Array.from({ length: TEXTS }, (_, at) => ({
    path: fileOf(`text-${at}`, dice.one(["~/.claude", ".claude"]), dice.chance(0.5)),
    text: textOf(dice),
    prompt: `/text-${at}${typedOf(dice)}`,
  }));
  const saved = `\ufeff${textOf(dice)}\n`.replaceAll("\n", "\r\n");
  cases.push({ path: "~/.claude/commands/saved.md", text: saved, prompt: "/saved a b" });
  cases.push({ path: "~/.claude/commands/mention.md", text: "Read @notes.txt for $0", prompt: "/mention a" });

  const files = { "notes.txt": MENTIONED, ...Object.fromEntries(cases.map(({ path, text }) => [path, text])) };
  await using stage = await openStage({ files }, host);
  const cli = await stage.cli(cases, { args: ["--effort", "medium"] });
  const pi = await stage.pi(cases, { args: ["--thinking", "medium"] });

  const differences = cases.flatMap(({ text, prompt }, at): Difference | Difference[] => {
    const [theirs, ours] = [cli, pi].map(({ requests }) => sentIn(requests[at]));
    const shown = Object.entries({ file: text, typed: prompt, claude: theirs, pi: ours });
    const detail = shown.map(([name, value]) => `${name}: ${JSON.stringify(value)}`).join("\n");
    if (theirs === undefined || ours === undefined) return { detail };
    if (theirs !== ours) {
      const tidy = theirs.replaceAll("\r\n", "\n").replace(/\n(?=$|\n\nARGUMENTS: )/, "");
      return text === saved && tidy === ours ? { detail, deliberate: "Line ends and a BOM" } : { detail };
    }
    const [isAttached, isOurs] = [cli, pi].map(({ requests }) => blocksOf(requests[at]).join().includes(MENTIONED));
    return isAttached && !isOurs ? { detail, deliberate: "`@file` in a skill or command" } : [];
  });
  return { compared: { texts: cases.length }, differences };
};
