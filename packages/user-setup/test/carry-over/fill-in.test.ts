// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is the syntax of the files under test
import { expect, test } from "vitest";
import { fillIn, parseArguments, unsupportedIn } from "../../src/carry-over/prompts/fill-in.ts";

const prompt = (body: string, fields = {}) => ({ kind: "skills", name: "s", path: "/skills/s/SKILL.md", fields, body });

test("an argument stays text, whatever it holds", () => {
  const typed = '"$1 $& ${CLAUDE_SKILL_DIR}" !`id`';
  expect(fillIn(prompt("$0|$1|${CLAUDE_SKILL_DIR}"), {}, parseArguments(typed)).text).toBe(
    "$1 $& ${CLAUDE_SKILL_DIR}|!`id`|/skills/s",
  );
});

test("shell lines become notes, and are named with the fields that pi cannot apply", () => {
  const fields = { "allowed-tools": "Read", model: "inherit", context: "fork", "user-invocable": "no", license: "MIT" };
  const skill = prompt("Diff: !`git diff`\n```!\nls\npwd\n```\nWow!`code`", fields);
  expect(fillIn(skill, {}).text).toBe(
    "Diff: [Not run, so its output is missing: git diff]\n[Not run, so its output is missing: ls\npwd]\nWow!`code`",
  );
  expect(unsupportedIn(skill)).toEqual(["shell lines", "allowed-tools", "context", "user-invocable"]);
});

test("arguments split as in a shell", () => {
  expect(parseArguments(`--title="two words" my\\ file.txt 'x y', z`).each).toEqual([
    "--title=two words",
    "my file.txt",
    "x y,",
    "z",
  ]);
});

test("a named argument is not taken for another whose name begins it", () => {
  const command = {
    kind: "commands",
    path: "/c.md",
    fields: { arguments: ["file", "file-name"] },
    body: "$file|$file-name",
  };
  expect(fillIn(command, {}, parseArguments("a b")).text).toBe("a|b");
});
