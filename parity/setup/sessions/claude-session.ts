import type { Dice } from "../../differential/dice.ts";
import { ClaudeFile, image, text } from "./claude-file.ts";
import { type Marks, marksIn } from "./marks.ts";

/** A seeded session of Claude Code's. `beyond` are the marks that pi may keep though the CLI does not. */
export function claudeSession(dice: Dice, marks: Marks, cwd: string) {
  const file = new ClaudeFile(dice.chance(0.3) ? "/where/it/began" : cwd);
  const beyond = new Set<string>();
  /** Each turn since the last compaction: the line before it, and its own lines. */
  let turns: { before: string | null; uuids: unknown[] }[] = [];
  const typed = (): string => dice.one(WORDINGS).replace("%", marks.next("USER"));
  const queue = (prompt: unknown) => file.attach({ type: "queued_command", commandMode: "prompt", prompt });

  const prompts = {
    plain: () => file.user(typed()),
    image: () => file.user([text(typed()), image(marks.image())]),
    command: () => file.promptCommand("review", typed(), `Review it. ${marks.next("USER")}`),
    afterBuiltIn() {
      file.builtInCommand("rename", dice.chance(0.6) ? marks.next("USER") : "", marks.next("NOTE"));
      file.user(typed());
    },
    shell() {
      file.user(`<bash-input>echo ${marks.next("USER")}</bash-input>`);
      file.user(`<bash-stdout>${marks.next("RESULT")}</bash-stdout><bash-stderr></bash-stderr>`);
    },
    mention() {
      file.user(`${typed()} @a.txt`);
      const read = { filePath: `${cwd}/a.txt`, content: marks.next("FILE"), numLines: 1, startLine: 1, totalLines: 1 };
      file.attach({ type: "file", filename: read.filePath, content: { type: "text", file: read } });
    },
    afterInterrupt: () => file.user([text("[Request interrupted by user]"), text(typed())]),
    afterError() {
      file.user(typed());
      file.reply([text(`API Error: ${marks.next("NOTE")}`)], "<synthetic>");
      file.user(typed());
    },
  };

  /** What can come behind one result, on its own twig of the tree if another call ends later. */
  const afterResult = {
    nothing: () => {},
    queued: () => queue(typed()),
    queuedImage: () => queue([text(typed()), image(marks.image())]),
    hook: () => file.user(marks.next("NOTE"), { isMeta: true }),
    prompt() {
      const words = typed();
      beyond.add(marksIn(words)[0]);
      file.user(words);
    },
  };

  function calls(count: number, answered = count): void {
    const uses = Array.from({ length: count }, () => {
      const mark = marks.next("CALL");
      return { type: "tool_use", id: `toolu_${mark.toLowerCase()}`, ...dice.one(CALLS)(mark) };
    });
    const places = file.reply([...(dice.chance(0.5) ? [text(marks.next("SAID"))] : []), ...uses]).slice(-count);
    const ended = dice.some(uses, answered);
    for (const use of uses.filter((one) => !ended.includes(one))) beyond.add(marksIn(use)[0]);
    for (const use of ended) {
      const result = dice.one([
        { content: marks.next("RESULT") },
        { content: [text(marks.next("RESULT")), image(marks.image())] },
        { content: `The tool use was rejected. The user said:\n${typed()}`, is_error: true },
      ]);
      const parentUuid = places[uses.indexOf(use)];
      const blocks = [
        { type: "tool_result", tool_use_id: use.id, ...result },
        ...(dice.chance(0.3) ? [text(typed())] : []),
      ];
      file.user(blocks, { parentUuid, sourceToolAssistantUUID: parentUuid });
      afterResult[dice.pick({ nothing: 5, queued: 2, queuedImage: 1, hook: 1, prompt: 1 })]();
    }
  }

  function turn(): void {
    const [before, first] = [file.end, file.lines.length];
    dice.one(Object.values(prompts))();
    for (let rounds = dice.one([0, 1, 1, 2]); rounds > 0; rounds--) calls(dice.one([1, 2, 3]));
    file.reply([text(marks.next("SAID"))]);
    if (dice.chance(0.3)) file.add({ type: "system", subtype: "turn_duration", durationMs: 1 });
    turns.push({ before, uuids: file.lines.slice(first).map(({ uuid }) => uuid) });
    file.note("last-prompt", { lastPrompt: "A prompt", leafUuid: file.end });
  }

  const events = {
    turn,
    rewind() {
      const at = Math.floor(dice.between(1, turns.length));
      if (!turns[at]) return;
      file.end = turns.splice(at)[0].before;
      file.note("last-prompt", { leafUuid: file.end, explicit: true });
    },
    compact() {
      const kept = turns.length > 1 && dice.chance(0.7) ? turns.at(-1) : undefined;
      file.compact(marks.next("GIST"), kept?.uuids);
      turns = [];
      turn();
    },
    subagent() {
      const { end } = file;
      file.user(marks.next("USER"), { isSidechain: true, parentUuid: null });
      file.end = end;
    },
  };

  const endings = {
    answered: () => {},
    rewound: events.rewind,
    compacted: () => file.compact(marks.next("GIST")),
    lateProgress: () =>
      file.add({ type: "progress", data: { type: "hook_progress" }, parentUuid: turns.at(-1).before }),
    killed() {
      file.user(typed());
      calls(2, dice.one([0, 1]));
    },
    /** Another `claude` went on from an earlier point, and was killed before it could note that. */
    rival() {
      file.end = turns.at(-1).before;
      file.user(typed());
      file.reply([text(marks.next("SAID"))]);
    },
  };

  turn();
  for (let left = 9; left > 0; left--)
    events[dice.pick({ turn: 9, rewind: 2, compact: left > 5 ? 2 : 0, subagent: 1 })]();
  turn();
  endings[dice.pick({ answered: 2, rewound: 2, compacted: 1, lateProgress: 1, killed: 3, rival: 2 })]();
  if (file.cwd !== cwd) file.note("relocated", { relocatedCwd: cwd });
  const halfLine = dice.chance(0.3) ? `{"type":"user","message":{"content":"${marks.next("USER")}` : "";
  const lines = String(file).split("\n");
  if (dice.chance(0.2)) {
    for (const mark of marksIn(file.lines)) beyond.add(mark);
    const at = Math.floor(dice.between(0, lines.length / 2));
    lines[at] = lines[at].slice(0, 40);
  }
  return { id: file.id, text: lines.join(dice.one(["\n", "\n", "\r\n"])) + halfLine, beyond };
}

const WORDINGS = [
  "%",
  "Fix % now.\nAnd say why.",
  "<b>%</b> é 日本\u2028😀",
  "<command-name> is a tag, %",
  "[Request interrupted by user] is what it said, %",
  "<local-command-stdout> came before %",
  "Why this? <system-reminder>%</system-reminder>",
];

const CALLS = [
  (mark: string) => ({ name: "Bash", input: { command: `echo ${mark}`, description: "Says it" } }),
  (mark: string) => ({ name: "Bash", input: { command: `serve ${mark}`, run_in_background: true } }),
  (mark: string) => ({ name: "Read", input: { file_path: `/${mark}`, offset: 2 } }),
  (mark: string) => ({ name: "Write", input: { file_path: "/a", content: mark } }),
  (mark: string) => ({ name: "Edit", input: { file_path: "/a", old_string: "a", new_string: mark } }),
  (mark: string) => ({ name: "Edit", input: { file_path: "/a", old_string: mark, new_string: "", replace_all: true } }),
  (mark: string) => ({ name: "Grep", input: { pattern: mark, output_mode: "count" } }),
  (mark: string) => ({ name: "Glob", input: { pattern: mark } }),
  (mark: string) => ({ name: "Agent", input: { description: "Looks", prompt: mark } }),
  (mark: string) => ({ name: "mcp__notes__find", input: { query: mark } }),
];
