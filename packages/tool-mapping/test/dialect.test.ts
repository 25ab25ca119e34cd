import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createToolMap } from "../src/index.ts";
import { object, piTools, tool } from "./pi-tools.ts";

const prefix = "mcp__pi__";
const claude = createToolMap(piTools, { prefix, dialect: "claude" });
const pi = createToolMap(piTools, { prefix });
const content = { pattern: "x", output_mode: "content" };
const change = { file_path: "/a", old_string: "x", new_string: "" };
const piChange = { path: "/a", edits: [{ oldText: "x", newText: "" }] };

test("built-ins stand in for active tools only", () => {
  expect(claude.builtins).toEqual(["Read", "Write", "Edit", "Bash", "Grep", "Glob"]);
  expect(pi.builtins).toEqual([]);
  const some = createToolMap([piTools[0], tool("ls")], { prefix, dialect: "claude" });
  expect([some.builtins, some.definitions.map(({ name }) => name)]).toEqual([["Read"], [`${prefix}ls`]]);
});

test.each([
  ["Read", { file_path: "/a", offset: 2, limit: 3 }, "read", { path: "/a", offset: 2, limit: 3 }],
  ["Write", { file_path: "/a", content: "" }, "write", { path: "/a", content: "" }],
  ["Edit", change, "edit", piChange],
  ["Bash", { command: "ls" }, "bash", { command: "ls", timeout: 120 }],
  ["Bash", { command: "ls", timeout: 1001 }, "bash", { command: "ls", timeout: 1.001 }],
  ["Glob", { pattern: "*", path: "a" }, "find", { pattern: "*", path: "a" }],
  ["Grep", { ...content, "-i": true, context: 2 }, "grep", { pattern: "x", ignoreCase: true, context: 2, limit: 250 }],
  ["Grep", { ...content, glob: "*.{a,b}", head_limit: 0 }, "grep", { pattern: "x", glob: "*.{a,b}", limit: 100_000 }],
])("%s %j maps both ways", (name, input, piName, args) => {
  expect(claude.fromWire({ name, input })).toStrictEqual({ name: piName, arguments: args });
  expect(claude.toWire({ name: piName, arguments: args })).toStrictEqual({ name, input });
});

test("Bash runs for ten minutes at most where that was announced, and a longer stored call replays as it was", () => {
  const use = { name: "Bash", input: { command: "ls", timeout: 900_000 } };
  expect([claude, pi].map((map) => map.fromWire(use).arguments.timeout)).toEqual([600, 900]);
  expect(claude.toWire({ name: "bash", arguments: { command: "ls", timeout: 900 } })).toStrictEqual(use);
});

test.each([
  [
    "Read",
    { file_path: "/a", offset: 0, limit: "5", allow_large: true, pages: null },
    "read",
    { path: "/a", limit: 5 },
  ],
  ["Read", { path: "/a" }, "read", { path: "/a" }],
  ["Read", {}, "read", {}],
  [`${prefix}read`, { file_path: "/a" }, "read", { path: "/a" }],
  ["edit", { ...change, replace_all: false }, "edit", piChange],
  ["Bash", { command: "ls", description: "List", run_in_background: false }, "bash", { command: "ls" }],
  ["Bash", { command: "ls", timeout: 500 }, "bash", { command: "ls", timeout: 0.5 }],
  ["bash", { command: "ls", timeout: 5000 }, "bash", { command: "ls", timeout: 5000 }],
  ["bash", { command: "ls", timeout: 5000, description: "List" }, "bash", { command: "ls", timeout: 5 }],
  ["bash", { command: "ls", timeout: 1800, description: "List" }, "bash", { command: "ls", timeout: 1800 }],
  ["Grep", { pattern: "x", "-A": 3, "-B": 1, "-n": true, "-o": true }, "grep", { pattern: "x", context: 3 }],
  ["Grep", { pattern: "x", type: "py", offset: 0 }, "grep", { pattern: "x", glob: "*.{py,pyi}" }],
  ["Grep", { pattern: "x", glob: "*.a, *.b" }, "grep", { pattern: "x", glob: "{*.a,*.b}" }],
])("with pi's tools on offer, %s %j runs", (name, input, piName, args) => {
  expect(pi.fromWire({ name, input })).toStrictEqual({ name: piName, arguments: args });
});

test.each([
  ["Edit", { ...change, replace_all: true }, "one edit for each occurrence"],
  ["Edit", { ...change, old_string: "" }, "To create a file"],
  ["Edit", { ...change, edits: [] }, "either edits"],
  [`${prefix}edit`, { ...piChange, replace_all: "true" }, "replace_all"],
  ["Bash", { command: "ls", run_in_background: true }, "nohup"],
  ["Bash", { command: "ls", timeout: "soon" }, "timeout must be"],
  ["Read", { file_path: "/a.pdf", pages: "1" }, "pdftotext"],
  ["Read", { file_path: "/a", offset: -5 }, "from 0 up"],
  ["Write", { file_path: "/a", path: "/b", content: "" }, "differ"],
  ["Write", { file_path: "/a", content: "", append: true }, '"append"'],
  ["Grep", { pattern: "x", output_mode: "count" }, "rg -c"],
  ["Grep", { pattern: "x", multiline: true }, "multiline"],
  ["Grep", { pattern: "x", offset: 5 }, "head_limit"],
  ["Grep", { pattern: "x", type: "cobol" }, "one glob"],
  ["Grep", { pattern: "x", type: "js", glob: "src/**" }, "cannot be combined"],
  ["Grep", { pattern: "x", glob: "*.js !a.js" }, "one glob"],
])("%s %j is refused with advice", (name, input, advice) => {
  for (const map of [pi, claude]) {
    const stored = map.fromWire({ name, input });
    expect(piTools.map(({ name }) => name)).not.toContain(stored.name);
    expect(map.toWire(stored)).toEqual({ name, input, refusal: expect.stringContaining(advice) });
  }
});

test.each([
  ["edit", { path: "/a", edits: [...piChange.edits, ...piChange.edits] }],
  ["bash", { command: "ls" }],
  ["grep", { pattern: "x", literal: true }],
  ["grep", { pattern: "x", glob: "a b" }],
  ["find", { pattern: "*", limit: 5 }],
  ["read", { path: "/a", extra: 1 }],
])("%s %j has no exact equal and is replayed as it is", (name, args) => {
  expect(claude.toWire({ name, arguments: args })).toEqual({ name: prefix + name, input: args });
});

test("a built-in whose pi tool is not active is refused", () => {
  const map = createToolMap(piTools.slice(0, 4), { prefix });
  expect(map.toWire(map.fromWire({ name: "Grep", input: content })).refusal).toContain("Grep is not available");
});

test.each([
  ["read", "Read", object({ file_path: { type: "string" } })],
  ["edit", "Edit", object({ path: { type: "string" }, edits: { type: "array", items: object({ line: {} }) } })],
])("an extension's own %s is never rewritten", (name, claudeName, schema) => {
  const map = createToolMap([tool(name, schema)], { prefix, dialect: "claude" });
  const input = { file_path: "/a" };
  expect(map.builtins).toEqual([]);
  expect(map.fromWire({ name: prefix + name, input })).toEqual({ name, arguments: input });
  expect(map.toWire(map.fromWire({ name: claudeName, input })).refusal).toContain(`Call ${prefix}${name}`);
});

test("an extension's Edit wins its name, and never runs a refused edit", () => {
  const map = createToolMap([...piTools, tool("Edit")], { dialect: "claude" });
  expect(map.builtins).not.toContain("Edit");
  expect(map.fromWire({ name: "Edit", input: change })).toEqual({ name: "Edit", arguments: change });
  expect(map.fromWire({ name: "edit", input: { ...change, replace_all: true } }).name).toBe("edit (refused)");
});

test("any call either is refused as it was made, or replays as a call that means the same", async () => {
  const text = fc.string({ maxLength: 4 });
  const count = fc.oneof(fc.nat(3), fc.constantFrom(100, 250, 1500, 120_000, -1));
  const flag = fc.boolean();
  const use = (name, required, optional = {}) =>
    fc.record({
      name: fc.constant(name),
      input: fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required) }),
    });
  const anyUse = fc.oneof(
    use("Read", { file_path: text }, { offset: count, limit: count, pages: text }),
    use("Write", { file_path: text, content: text }),
    use("Edit", { file_path: text, old_string: text, new_string: text }, { replace_all: flag }),
    use("Bash", { command: text }, { timeout: count, run_in_background: flag }),
    use("Glob", { pattern: text }, { path: text }),
    use("Grep", { pattern: text }, { glob: text, "-A": count, "-i": flag, head_limit: count }),
  );
  const property = fc.property(anyUse, (use) => {
    const stored = claude.fromWire(use);
    const replayed = claude.toWire(stored);
    expect(replayed.name).toBe(use.name);
    expect(replayed.refusal !== undefined).toBe(stored.name === use.name);
    expect(claude.fromWire(replayed)).toEqual(stored);
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});
