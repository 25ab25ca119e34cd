import { appendFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync, truncateSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SessionManager } from "@mariozechner/pi-coding-agent";
import { afterEach, beforeEach, expect, test } from "vitest";
import { importSession, listSessions } from "../../src/sessions.ts";

// parity/test/import.test.ts has sessions that the real CLI wrote. These are the shapes that it cannot be made to write.
const ID = "11111111-1111-4111-8111-111111111111";
let root: string;
beforeEach(() => {
  root = realpathSync(mkdtempSync(join(tmpdir(), "sessions-")));
});
afterEach(() => rmSync(root, { recursive: true }));

const user = (content, more) => ({ type: "user", message: { role: "user", content }, ...more });
const said = (text, more) => ({ type: "assistant", message: { id: text, content: [{ type: "text", text }], ...more } });

function store(lines, cwd = root): string {
  const folder = join(root, "projects", cwd.replace(/[^a-zA-Z0-9]/g, "-"));
  mkdirSync(folder, { recursive: true });
  const file = join(folder, `${ID}.jsonl`);
  for (const [at, line] of lines.entries()) {
    appendFileSync(file, `${JSON.stringify({ uuid: `u${at}`, parentUuid: at ? `u${at - 1}` : null, cwd, ...line })}\n`);
  }
  return file;
}

async function imported(id = ID, options = {}) {
  const manager = SessionManager.inMemory(root);
  async function newSession({ setup, withSession }) {
    await setup(manager);
    await withSession({ hasUI: true, ui: { notify() {} } });
    return { cancelled: false };
  }
  const outcome = await importSession(
    id,
    { cwd: root, hasUI: false, newSession },
    { configDir: root, tools: [], ...options },
  );
  const { messages } = manager.buildSessionContext();
  return { outcome, messages, texts: messages.map(({ content, summary }) => summary ?? content[0].text) };
}

test("a session of 200 MB comes whole", { tags: "slow" }, async () => {
  const rounds = Array.from({ length: 10_000 }, (_, at) => [user(`Q${at} `.padEnd(20_000, "é word")), said(`A${at}`)]);
  store(rounds.flat());
  const { texts } = await imported();
  expect([texts.length, texts.at(-1), texts[0]]).toEqual([20_000, "A9999", rounds[0][0].message.content]);
});

test("the count of damaged lines stays on a terminal that pi redraws for the new session", async () => {
  appendFileSync(store([user("Hello")]), "{broken\n");
  let shown = [];
  async function newSession({ withSession }) {
    await withSession({ hasUI: true, ui: { notify: (text) => shown.push(text) } });
    shown = [];
    return { cancelled: false };
  }
  await importSession(ID, { cwd: root, hasUI: true, newSession }, { configDir: root, tools: [] });
  expect(shown).toEqual([expect.stringMatching(/1 message\. Damaged lines that were left out: 1\.$/)]);
});

test("a session over the limit is refused unread", async () => {
  truncateSync(store([user("Hello")]), 501e6);
  expect((await imported()).outcome).toMatchObject({ failed: true, text: expect.stringContaining("over 500 MB") });
});

test("a prompt typed during a tool call is kept, and Claude Code's own words are not", async () => {
  const typed = {
    type: "attachment",
    attachment: { type: "queued_command", commandMode: "prompt", prompt: "Also this" },
  };
  const failure = said("API Error: 500", { model: "<synthetic>" });
  store([
    user("a\u2028b"),
    user("Note", { isMeta: true }),
    said("One"),
    typed,
    failure,
    user("[Request interrupted by user]"),
    user("Inner", { isSidechain: true }),
  ]);
  expect((await imported()).texts).toEqual(["a\u2028b", "One", "Also this"]);
});

test("a compaction that kept no message leaves the summary alone", async () => {
  const boundary = { type: "system", subtype: "compact_boundary", parentUuid: null, logicalParentUuid: "u1" };
  store([user("Old"), said("One"), boundary, user("Gist", { isCompactSummary: true }), user("New")]);
  expect((await imported()).texts).toEqual(["Gist", "New"]);
});

test("a compaction keeps its messages when the first line that it kept is a note", async () => {
  const compactMetadata = { preservedSegment: { headUuid: "u1" } };
  const boundary = {
    type: "system",
    subtype: "compact_boundary",
    parentUuid: null,
    logicalParentUuid: "u2",
    compactMetadata,
  };
  store([user("Old"), { type: "attachment" }, said("Kept"), boundary, user("Gist", { isCompactSummary: true })]);
  expect((await imported()).texts).toEqual(["Gist", "Kept"]);
});

test("a summary of the end of a conversation follows the start that was kept", async () => {
  const compactMetadata = { preservedSegment: { headUuid: "u0", anchorUuid: "u3", tailUuid: "u1" } };
  const boundary = { type: "system", subtype: "compact_boundary", parentUuid: null, compactMetadata };
  store([user("Start"), said("One"), user("Summarised"), boundary, user("Gist", { isCompactSummary: true })]);
  expect((await imported()).texts).toEqual(["Start", "One", "Gist"]);
});

test("a prompt that hangs on the last line that a compaction kept comes after that compaction", async () => {
  const compactMetadata = { preservedSegment: { headUuid: "u1", anchorUuid: "u3", tailUuid: "u1" } };
  const boundary = {
    type: "system",
    subtype: "compact_boundary",
    parentUuid: null,
    logicalParentUuid: "u1",
    compactMetadata,
  };
  store([
    user("Old"),
    said("Kept"),
    boundary,
    user("Gist", { isCompactSummary: true }),
    user("New", { parentUuid: "u1" }),
  ]);
  expect((await imported()).texts).toEqual(["Gist", "Kept", "New"]);
});

test.for([
  ["late progress on an earlier line", { type: "progress", parentUuid: "u1" }],
  ["a note that hangs on no line", { type: "system", subtype: "informational", parentUuid: null }],
] as const)("%s is not taken for the end of the conversation", async ([, last]) => {
  store([user("One"), said("Two"), user("Three"), said("Four"), last]);
  expect((await imported()).texts).toEqual(["One", "Two", "Three", "Four"]);
});

test("a compaction whose last kept line was written below it keeps the lines above it too", async () => {
  const compactMetadata = { preservedSegment: { headUuid: "u1", anchorUuid: "u3", tailUuid: "u4" } };
  const boundary = { type: "system", subtype: "compact_boundary", parentUuid: null, logicalParentUuid: "u4" };
  const gist = user("Gist", { isCompactSummary: true });
  store([said("Old"), user("Kept"), { ...boundary, compactMetadata }, gist, said("Late"), user("New")]);
  expect((await imported()).texts).toEqual(["Gist", "Kept", "Late", "New"]);
});

test("a compaction that only lists the lines that it kept keeps them", async () => {
  const compactMetadata = { preservedMessages: { anchorUuid: "u3", uuids: ["u1"] } };
  const boundary = { type: "system", subtype: "compact_boundary", parentUuid: null, logicalParentUuid: "u1" };
  store([said("Old"), user("Kept"), { ...boundary, compactMetadata }, user("Gist", { isCompactSummary: true })]);
  expect((await imported()).texts).toEqual(["Gist", "Kept"]);
});

test("a line that was written before its parent keeps its place in the conversation", async () => {
  const early = { ...said("Three"), parentUuid: "u2" };
  store([said("One"), early, user("Two", { parentUuid: "u0" }), user("Four", { parentUuid: "u1" })]);
  expect((await imported()).texts).toEqual(["One", "Two", "Three", "Four"]);
});

test("a session that was rewound to before its first prompt holds no message", async () => {
  store([user("Gone"), said("One"), { type: "last-prompt", uuid: undefined, leafUuid: null, explicit: true }]);
  expect((await imported()).outcome).toMatchObject({ failed: true, text: "That session holds no message." });
});

test("a call that has no result yet gets an error as its result", async () => {
  store([user("Go"), said("", { content: [{ type: "tool_use", id: "toolu_1", name: "Bash", input: {} }] })]);
  expect((await imported()).messages.at(-1)).toMatchObject({ toolCallId: "toolu_1", isError: true });
});

test("a call of an MCP tool gets the name that the tool has in pi", async () => {
  store([said("", { content: [{ type: "tool_use", id: "toolu_1", name: "mcp__notes__find", input: {} }] })]);
  const options = { tools: [{ name: "notes_find", parameters: {} }], mcpName: () => "mcp__notes__find" };
  expect((await imported(ID, options)).messages[0].content).toMatchObject([{ name: "notes_find" }]);
});

test("lines that name each other as parents end the branch", async () => {
  store([user("One", { parentUuid: "u1" }), said("Two")]);
  expect((await imported()).texts).toEqual(["One", "Two"]);
});

test("a session of another folder with the same flattened name is not listed", async () => {
  const [one, other] = [join(root, "a-b"), join(root, "a/b")];
  for (const folder of [one, other]) mkdirSync(folder, { recursive: true });
  store([user("Hello")], other);
  expect([(await listSessions(root, one)).length, (await listSessions(root, other)).length]).toEqual([0, 1]);
});

test("a first prompt with a large image still gives the title", async () => {
  const image = { type: "image", source: { type: "base64", media_type: "image/png", data: "A".repeat(1e6) } };
  store([user([image, { type: "text", text: "What is this?" }]), said("A cat")]);
  expect(await listSessions(root, root)).toMatchObject([{ title: "What is this?" }]);
});

test("without a UI or an id, the sessions are listed", async () => {
  store([user("Hello"), { type: "ai-title", uuid: undefined, aiTitle: "A greeting" }]);
  expect((await imported("")).outcome).toMatchObject({
    failed: false,
    text: expect.stringMatching(/^11111111 .* A greeting\n/),
  });
});
