import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { saveCarryOver } from "../../src/config/save-carry-over.ts";
import { load } from "./load.ts";

const KEYS = ["instructions", "skills", "commands", "permissions", "hooks", "plugins", "memory"];
const only = (...on) => Object.fromEntries(KEYS.map((key) => [key, on.includes(key)]));
const ALL = only(...KEYS);

test.for([
  ['{ "carryOver": true }', ALL],
  ['{ "carryOver": false }', only()],
  ['{ "carryOver": true, "carryOver.hooks": false }', { ...ALL, hooks: false }],
  ['{ "carryOver.hooks": false, "carryOver": true }', { ...ALL, hooks: false }],
])("%s is read without a notice", ([user, carryOver]) => {
  expect(load({ user })).toMatchObject({ config: { carryOver }, notices: [] });
});

test.for(['"true"', "1", '["skills"]', "null"])("carryOver: %s turns nothing on, and says what it can be", (value) => {
  const { config, notices, blocked } = load({ user: `{ "carryOver": ${value} }` });
  expect([config.carryOver, blocked]).toEqual([only(), undefined]);
  expect(notices).toEqual([expect.stringContaining('"carryOver" must be true or false, without quotes, or a { }')]);
});

test.for([true, false])("a project cannot set carryOver to %s", (carryOver) => {
  const { config, notices } = load({ user: { carryOver: !carryOver }, project: { carryOver } });
  expect(config.carryOver).toEqual(carryOver ? only() : ALL);
  expect(notices).toEqual([expect.stringContaining('cannot set "carryOver"')]);
});

function fileWith(text?) {
  const folder = fs.mkdtempSync(join(tmpdir(), "pi-claude-save-"));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const path = join(folder, "claude.json");
  if (text !== undefined) fs.writeFileSync(path, text);
  return { folder, path, read: () => fs.readFileSync(path, "utf8") };
}

test.for([
  [undefined, ALL, '{\n  "carryOver": true\n}\n'],
  ['{ "carryOver": true }', only(), '{ "carryOver": false }'],
  [
    '\ufeff{\r\n\t// Work\r\n\t"transport": "oauth", // Why\r\n}\r\n',
    only("skills"),
    '\ufeff{\r\n\t"carryOver": {\r\n\t\t"skills": true\r\n\t},\r\n\t// Work\r\n\t"transport": "oauth", // Why\r\n}\r\n',
  ],
  [
    '{\n  "carryOver": {\n    "hooks": true // Needed\n  }\n}',
    only(),
    '{\n  "carryOver": {\n    "hooks": false // Needed\n  }\n}',
  ],
])("saving into %j changes only what it must", ([before, wanted, after]) => {
  const { folder, path, read } = fileWith(before);
  expect(saveCarryOver(path, wanted)).toBeUndefined();
  expect([read(), fs.readdirSync(folder)]).toEqual([after, ["claude.json"]]);
});

test("any choice can be saved into any file, whose other keys and comments stay", () => {
  const others = [
    '"transport": "oauth"',
    '"cli": { "prewarm": false, }',
    '"unknown": [1, "}"]',
    '"budget.compactAt": 1e5',
  ];
  const sections = ["true", "false", '"all"', "{}", '{ /* inner */ "skills": true, "hooks": "no", }'];
  const entries = fc
    .tuple(
      fc.subarray([...others, '"carryOver.memory": true', '"carryOver.plugins": false']),
      fc.subarray(sections, { maxLength: 1 }),
    )
    .chain(([rest, section]) => fc.shuffledSubarray([...rest, ...section.map((value) => `"carryOver": ${value}`)]));
  const { path, read } = fileWith();
  const layouts = fc.constantFrom(" /* note */ ", " // note\n  ", " // note\r\n\t");
  const property = fc.property(entries, layouts, fc.subarray(KEYS), (lines, gap, on) => {
    const before = `// top\n{${gap}${lines.join(`,${gap}`)}${gap}}`;
    fs.writeFileSync(path, before);
    expect(saveCarryOver(path, only(...on))).toBeUndefined();
    expect(load({ user: read() }).config).toEqual({ ...load({ user: before }).config, carryOver: only(...on) });
    expect(read().match(/top|note|inner|unknown/g)).toEqual(before.match(/top|note|inner|unknown/g));
  });
  fc.assert(property, { seed: 20, numRuns: 150 });
});

test("a file of comments alone keeps them", () => {
  const { path, read } = fileWith("// Nothing yet");
  expect(saveCarryOver(path, ALL)).toBeUndefined();
  expect(read()).toBe('// Nothing yet\n{\n  "carryOver": true\n}');
});

test("a link stays a link, and the file keeps its mode", () => {
  const { folder, path, read } = fileWith("{}");
  fs.chmodSync(path, 0o664);
  fs.symlinkSync(path, join(folder, "link.json"));
  expect(saveCarryOver(join(folder, "link.json"), ALL)).toBeUndefined();
  expect(fs.readlinkSync(join(folder, "link.json"))).toBe(path);
  expect([JSON.parse(read()), fs.statSync(path).mode & 0o777]).toEqual([{ carryOver: true }, 0o664]);
});

test.for([
  ['{ "transport": "oauth" "x": 1 }', "line 1: This is not valid JSON"],
  ["", "The file is empty"],
  ['{ "carryOver": { "skills": false, "skills": false } }', "has a carryOver key twice"],
  ["{}", "is read-only", 0o444],
])("%j is left as it is, and the cause is named", ([text, cause, mode = 0o644]) => {
  const { folder, path, read } = fileWith(text);
  fs.chmodSync(path, mode);
  expect(saveCarryOver(path, ALL)).toContain(cause);
  expect([read(), fs.readdirSync(folder)]).toEqual([text, ["claude.json"]]);
});
