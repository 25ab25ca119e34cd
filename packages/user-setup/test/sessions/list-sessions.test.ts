import { expect, test, vi } from "vitest";
import { importSession, listSessions } from "../../src/sessions.ts";
import { setUp } from "../carry-over/place.ts";

test("a session file that cannot be opened costs no other session", async () => {
  const { place, write, link } = setUp();
  const folder = `home/.claude/projects/${place.cwd.replace(/[^a-zA-Z0-9]/g, "-")}`;
  write(`${folder}/11111111-1111-4111-8111-111111111111.jsonl`, { type: "user", message: { content: "Hello" } });
  link(`${folder}/22222222-2222-4222-8222-222222222222.jsonl`, "gone");
  expect((await listSessions(place.userFolder, place.cwd)).map(({ title }) => title)).toEqual([
    "Hello",
    "Cannot be read (ENOENT)",
  ]);
});

const user = (content, more?: object) => ({ type: "user", message: { content }, ...more });
const command = (name, args) =>
  user(
    `<command-message>${name}</command-message>\n<command-name>/${name}</command-name>\n<command-args>${args}</command-args>`,
  );
const builtIn = user("<command-name>/model</command-name>\n<command-args>opus</command-args>");
const idOf = (number: number) => `${String(number).padStart(8, "0")}-1111-4111-8111-111111111111`;

/** A folder with these sessions, each given as its lines. */
function stored(...sessions: object[][]) {
  const { place, write } = setUp();
  for (const [at, lines] of sessions.entries()) {
    const path = `home/.claude/projects/${place.cwd.replace(/[^a-zA-Z0-9]/g, "-")}/${idOf(at)}.jsonl`;
    write(path, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  }
  return { cwd: place.cwd, configDir: place.userFolder };
}

test.for<[string, string, object[]]>([
  ["a command", "/review the parser", [command("review", "the parser"), user("Its prompt", { isMeta: true })]],
  [
    "one of Claude Code's own",
    "Hello",
    [builtIn, user("<local-command-stdout>Set</local-command-stdout>"), user("Hello")],
  ],
  ["nothing but one of its own", "/model opus", [builtIn]],
  ["a skill in pi", "/ship v1", [user('<skill name="ship" location="/a/SKILL.md">\nShip.\n</skill>\n\nARGUMENTS: v1')]],
  ["a shell line", "!ls", [user("<bash-input>ls</bash-input>")]],
  [
    "an editor's tag",
    "Why?",
    [
      user([
        { type: "text", text: "<ide_opened_file>a.ts</ide_opened_file>" },
        { type: "text", text: "Why?" },
      ]),
    ],
  ],
  ["the user's markup", "<div>Hi</div> is off", [user("<div>Hi</div> is off")]],
  ["a huge prompt", "Later", [user("x".repeat(200_000)), { type: "last-prompt", lastPrompt: "Later" }]],
])("a session that began with %s has the title %s", async ([, title, lines]) => {
  const { configDir, cwd } = stored(lines);
  expect(await listSessions(configDir, cwd)).toMatchObject([{ title }]);
});

/** What `select` is given for `/claude import <query>`. */
async function offered(query: string, ...sessions: object[][]) {
  const { configDir, cwd } = stored(...sessions);
  const select = vi.fn(async () => undefined);
  await importSession(query, { cwd, hasUI: true, ui: { select } }, { configDir, tools: [] });
  const [[question, rows]] = select.mock.calls;
  return { question, rows };
}

test("a row fits in 76 columns, also with wide or unprintable characters", async () => {
  const { rows } = await offered("", [user("word ".repeat(90))], [user("日".repeat(90))], [user("\u001b".repeat(90))]);
  expect(rows.map((row) => row.replaceAll("日", "..").length).sort()).toEqual([75, 76, 76]);
});

test("a long list offers the newest, and words search all of it", async () => {
  const sessions = Array.from({ length: 120 }, (_, at) => [user(at === 7 ? "Mend the Parser" : "Other")]);
  const { question, rows } = await offered("", ...sessions);
  expect([question, rows.length]).toEqual([expect.stringContaining("the newest 100 of 120"), 100]);
  expect((await offered("parser mend", ...sessions)).rows).toEqual([
    expect.stringMatching(/^00000007 .* Mend the Parser$/),
  ]);
});
