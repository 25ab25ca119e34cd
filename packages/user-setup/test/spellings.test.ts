// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is the syntax of the files under test
import { basename } from "node:path";
import { expect, test, vi } from "vitest";
import { matcherOf } from "../src/carry-over/instructions/patterns.ts";
import { Catalog } from "../src/carry-over/prompts/catalog.ts";
import { Menu } from "../src/carry-over/prompts/menu.ts";
import { isInside } from "../src/files/folders.ts";
import { isNameFor } from "../src/files/project-names.ts";
import { recordsOf } from "../src/mcp/config/find-servers.ts";
import { parseEntry } from "../src/mcp/config/parse-entry.ts";
import { setUp } from "./carry-over/place.ts";

const [APART, COMPOSED] = ["cafe\u0301", "caf\u00e9"];

test("on Windows, a project's servers and sessions are found under either case of its drive", () => {
  const projects = { "c:/app": { n: 1 }, "C:/app": { n: 2 }, "C:\\app": { n: 3 }, "C:/app2": { n: 4 } };
  expect(recordsOf("c:/app", projects, "win32")).toEqual([{ n: 2 }, { n: 3 }, { n: 1 }]);
  expect([isNameFor("c:\\app", "C--app", "win32"), isNameFor("/app", "-App", "linux")]).toEqual([true, false]);
});

test("a rule's paths match either spelling of an accent, and only macOS has one folder for both", () => {
  expect([matcherOf([`${COMPOSED}/**`])(`${APART}/a`), matcherOf([APART])(COMPOSED)]).toEqual([true, true]);
  expect(["darwin", "linux"].map((system) => isInside(`/${APART}`, `/${COMPOSED}/a`, system))).toEqual([true, false]);
});

test("on Windows, ${PATH} is filled in from Path, and no spelling gets a plan's token", () => {
  const env = { Path: "bin", CLAUDE_CODE_OAUTH_TOKEN: "made-up" };
  const commandOn = (system) => parseEntry({ command: "${PATH}" }, env, "/", {}, system).launch.endpoint.command;
  expect([commandOn("win32"), commandOn("linux")]).toEqual(["bin", "${PATH}"]);
  const remote = { type: "http", url: "http://127.0.0.1/", headers: { a: "${claude_code_oauth_token}" } };
  expect(parseEntry(remote, env, "/", {}, "win32").problem.detail).toContain("never sends");
});

test("commands/git/fix.md is /git:fix, also where pi has to list it as /git-fix", () => {
  const { place, agentDir } = setUp({ "~/commands/git/fix.md": "Fix $ARGUMENTS" });
  const catalog = new Catalog(place, { kinds: ["commands"], trusted: true }, [], agentDir);
  const menu = new Menu({}, catalog);
  using _windows = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  const { promptPaths } = menu.show({ ui: { addAutocompleteProvider() {} } }, place.cwd, agentDir);
  expect(promptPaths.map((path) => basename(path))).toEqual(["git-fix.md"]);
  expect([catalog.named("git:fix"), menu.listedAs("git-fix")]).toMatchObject([
    { name: "git:fix" },
    { name: "git:fix" },
  ]);
});
