// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is the syntax of the files under test
import { expect, test } from "vitest";
import { fill, fillIn, parseArguments, unsupportedIn } from "../../src/carry-over/prompts/fill-in.ts";

const prompt = (body: string, fields = {}) => ({ kind: "skills", name: "s", path: "/skills/s/SKILL.md", fields, body });
const commandsIn = (body: string, typed = "") =>
  fill(prompt(body), {}, parseArguments(typed)).lines.map(({ command }) => command);

test.each(["$0.05", "$1,000", "$1k", "US$1", "$01", "$9", "awk '{print $1}'", "awk -F: '{ print $0, $1 }'"])(
  "%s is no place for an argument",
  (body) => expect(fillIn(prompt(body), {}, parseArguments("a b"))).toEqual({ text: body, taken: false }),
);

test.each([
  ["$1.txt seen[$0] $1/month", "b.txt seen[a] b/month"],
  ["-F$1 USD$1", "-Fb USDb"],
  ["awk '{s+=$1}'", "awk '{s+=b}'"],
  ["$ARGUMENTS[1] $ARGUMENTS", "b a b"],
  ["\\$0 \\\\$0 \\$x", "$0 \\\\a \\$x"],
])("%s becomes %s", (body, text) => {
  expect(fillIn(prompt(body), {}, parseArguments("a b"))).toEqual({ text, taken: true });
});

test("an argument is not taken for the place of another", () => {
  expect(fillIn(prompt("$0|$1"), {}, parseArguments('"$1 $&" $ARGUMENTS')).text).toBe("$1 $&|$ARGUMENTS");
});

test("a named argument is not taken for another whose name begins it", () => {
  const skill = prompt("$file|$file-name", { arguments: ["file", "file-name"] });
  expect(fillIn(skill, {}, parseArguments("a b")).text).toBe("a|b");
});

test("a plugin's variables are filled in, and unknown ones stay", () => {
  const skill = prompt("${CLAUDE_PLUGIN_ROOT} ${user_config.team} ${CLAUDE_SKILL_DIR} ${HOME}");
  const variables = { CLAUDE_PLUGIN_ROOT: "/plugin", "user_config.team": "web" };
  expect(fillIn({ ...skill, variables }, {}).text).toBe("/plugin web /skills/s ${HOME}");
});

test.each([
  [`--title="two words" my\\ file.txt 'x y', z`, ["--title=two words", "my file.txt", "x y,", "z"]],
  ["*.ts | $HOME #1", ["*.ts", "|", "$HOME", "#1"]],
  [`it's C:\\dir "" "to the end`, ["it's", "C:\\dir", "", '"to the end']],
])("the arguments %s are split as in Claude Code", (typed, each) => {
  expect(parseArguments(typed).each).toEqual(each);
});

test("shell lines become notes in a text that cannot run them", () => {
  expect(fillIn(prompt("Diff: !`git diff`\n```!\nls\npwd\n```\nWow!`code`"), {}).text).toBe(
    "Diff: [Not run, so its output is missing: git diff]\n[Not run, so its output is missing: ls\npwd]\nWow!`code`",
  );
});

test("a shell line gets its arguments, and a code span that ends in ! starts none", () => {
  expect(commandsIn("!`gh pr view $0`\nType `run !` and `more`", "12")).toEqual(["gh pr view 12"]);
});

test.each([
  ["$ARGUMENTS", "!`id`"],
  ["$ARGUMENTS", "```!\nid\n```"],
  ["$0`id`", "!"],
  ["!$0", "`id`"],
  ["a$0!`id`", "' '"],
  ["$0!\nid\n```", "```"],
  ["$0 `see !`id`", "`"],
])("%j with the argument %j makes no shell line", (body, typed) => {
  expect(commandsIn(body, typed)).toEqual([]);
});

test("the fields that pi cannot apply are named", () => {
  const fields = { "allowed-tools": "Read", model: "inherit", context: "fork", paths: "*.ts", license: "MIT" };
  expect(unsupportedIn(prompt("!`ls`", fields))).toEqual(["context"]);
});
