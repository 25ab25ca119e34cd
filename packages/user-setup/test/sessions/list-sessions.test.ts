import { expect, test } from "vitest";
import { listSessions } from "../../src/sessions.ts";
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
