import { expect, test } from "vitest";
import { Instructions } from "../../src/carry-over/instructions/instructions.ts";
import { Notices } from "../../src/carry-over/report.ts";
import { projectNameOf } from "../../src/files/project-names.ts";
import { setUp } from "./place.ts";

/** A session of pi 0.73, whose prompt keeps what an extension has added. */
function session(files: object, isOn: boolean, memory = "") {
  const { place, write } = setUp(files);
  write(`home/.claude/projects/${projectNameOf(place.cwd)}/memory/MEMORY.md`, memory);
  const state = { prompt: "Pi's.\nOwn file\nCurrent date: today\nCurrent working directory: here", effects: [] };
  const note = (effect) => state.effects.push(effect);
  const options = { env: {}, home: place.home, settings: () => ({}) };
  const ctx = { cwd: place.cwd, getSystemPrompt: () => state.prompt, sessionManager: { getEntries: () => [] } };
  const shared = { options, place, notices: new Notices(note, place), isOn: () => isOn };
  const part = new Instructions({ appendEntry: note }, shared, ctx);
  const run = () => {
    state.prompt = part.addToPrompt({ systemPrompt: state.prompt, systemPromptOptions: {} }, ctx).systemPrompt;
  };
  return { state, run, survey: () => part.survey(["instructions", "memory"], ctx) };
}

const FILES = {
  "repo/CLAUDE.md": "Own file",
  "repo/CLAUDE.local.md": "Local @gone.md",
  "repo/.claude/rules/a.md": "---\npaths: a.ts\n---\nLater",
};

test("the survey gives the text that is added, on or off, before and after a prompt, and has no effect", () => {
  const [off, on] = [false, true].map((isOn) => session(FILES, isOn, "Note"));
  const before = on.survey();
  expect(off.survey().map(({ kind, found }) => `${kind}: ${found}`)).toEqual([
    "instructions: 2 files",
    "memory: 1 file",
  ]);
  expect([off.state.effects, on.state.effects]).toEqual([[], []]);
  on.run();
  expect(on.state.prompt).toContain(`guidelines:\n\n${before.map(({ text }) => text).join("\n\n")}\n\n\nCurrent date`);
  expect(on.survey()).toEqual(before);
});

test("the survey has nothing of a kind that pi would gain nothing from", () => {
  expect(session({ "repo/CLAUDE.md": "Own file" }, false, "\n").survey()).toEqual([]);
});
