import { randomUUID } from "node:crypto";
import type { Dice } from "../../differential/dice.ts";
import { foreignReply, user } from "../../harness/session-file.ts";
import { text } from "./claude-file.ts";
import type { Marks } from "./marks.ts";

/** The text of a seeded session file of pi's, in which another provider's model has answered. */
export function piSession(dice: Dice, marks: Marks, cwd: string): string {
  const timestamp = new Date().toISOString();
  const entries: object[] = [{ type: "session", version: 3, id: randomUUID(), timestamp, cwd }];
  const starts: string[] = [];
  let end: string | null = null;

  function add(type: string, fields: object): string {
    const id = `e${entries.length}`;
    entries.push({ type, id, parentId: end, timestamp, ...fields });
    end = id;
    return id;
  }
  const say = (message: object): string => add("message", { message: { timestamp: Date.now(), ...message } });
  const reply = (content: object[], stopReason: string) => say({ ...foreignReply(""), content, stopReason });
  const image = () => ({ type: "image", mimeType: "image/png", data: marks.image() });

  function calls(stopReason: string): void {
    const made = dice.some(CALLS, dice.one([1, 2, 3])).map((make, at) => {
      const id = dice.one([`call_${at}`, `call|${"x".repeat(400)}/${entries.length}.${at}`]);
      return { type: "toolCall", id, ...make(() => marks.next("CALL")) };
    });
    reply([text(dice.one(["", marks.next("SAID")])), ...made], stopReason);
    for (const { id, name } of stopReason === "toolUse" ? made : []) {
      const isError = dice.chance(0.2);
      const words = text(
        dice.one(["%", "%\n<system-reminder>%</system-reminder>"]).replace(/%/g, () => marks.next("RESULT")),
      );
      const content = isError ? [words] : dice.one([[words], [words, image()], []]);
      if (dice.chance(0.9)) say({ role: "toolResult", toolCallId: id, toolName: name, content, isError });
    }
  }

  const events = {
    turn() {
      starts.push(say(user(dice.one([marks.next("USER"), [text(`\ud83d ${marks.next("USER")}`), image()]]))));
      for (let rounds = dice.one([1, 2]); rounds > 0; rounds--) calls(dice.pick({ toolUse: 6, aborted: 1, error: 1 }));
      reply([text(marks.next("SAID"))], "stop");
    },
    shell() {
      const ran = { command: `echo ${marks.next("USER")}`, output: marks.next("RESULT"), exitCode: 0 };
      say({ role: "bashExecution", ...ran, excludeFromContext: dice.chance(0.4) });
    },
    custom: () =>
      add("custom_message", { customType: "other", content: marks.next("USER"), display: dice.chance(0.5) }),
    branch() {
      const [from, kept] = [end, starts.length];
      events.turn();
      const fromId = end;
      [end, starts.length] = [from, kept];
      add("branch_summary", { fromId, summary: marks.next("GIST") });
    },
    compact() {
      const firstKeptEntryId = dice.one(starts.slice(-2));
      add("compaction", { summary: marks.next("GIST"), firstKeptEntryId, tokensBefore: 1000 });
    },
  };

  events.turn();
  for (let left = 9; left > 0; left--) events[dice.pick({ turn: 5, shell: 2, custom: 1, branch: 1, compact: 1 })]();
  return entries.map((entry) => `${JSON.stringify(entry)}\n`).join("");
}

const CALLS: ((mark: () => string) => { name: string; arguments: object })[] = [
  (mark) => ({ name: "bash", arguments: { command: mark() } }),
  (mark) => ({ name: "bash", arguments: { command: mark(), timeout: 1.5 } }),
  (mark) => ({ name: "read", arguments: { path: mark(), limit: 3 } }),
  (mark) => ({ name: "write", arguments: { path: "a.txt", content: mark() } }),
  (mark) => ({ name: "edit", arguments: { path: "a.txt", edits: [{ oldText: "a", newText: mark() }] } }),
  (mark) => ({
    name: "edit",
    arguments: { path: "a.txt", edits: [1, 2, 3].map(() => ({ oldText: mark(), newText: "" })) },
  }),
  (mark) => ({ name: "grep", arguments: { pattern: `${mark()}(`, literal: true } }),
  (mark) => ({ name: "find", arguments: { pattern: mark(), limit: 5 } }),
  (mark) => ({ name: "ls", arguments: { path: mark() } }),
  (mark) => ({ name: "notes.find all", arguments: { query: mark() } }),
];
