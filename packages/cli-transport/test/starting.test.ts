import { chmodSync, closeSync, copyFileSync, openSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { reply, text } from "@pi-claude/model-server";
import { CLAUDE_PATH, OLDEST_CLAUDE_PATH } from "@pi-claude/testbed";
import { expect, onTestFinished, test, vi } from "vitest";
import { filesError, spawnError } from "../src/launch/process-errors.ts";
import { Supervisor } from "../src/process.ts";
import { rig, user } from "./helpers.ts";

/** A transport whose `claude` is a link, which `point` replaces as an update does. */
async function installed(target) {
  const rigged = await rig();
  rigged.server.script = () => reply(text("Yes."));
  const command = join(rigged.box.home, "claude");
  function point(to) {
    rmSync(command, { force: true });
    if (to) symlinkSync(to, command);
  }
  point(target);
  return { ...rigged, ...rigged.connect({ command }), point };
}

test("a claude that is missing for a moment, as in its update, costs no request", async () => {
  const { server, ask, point } = await installed(undefined);
  const asked = ask([user("Hi")]);
  await sleep(400);
  point(CLAUDE_PATH);
  expect([(await asked).stopReason, server.requests.length]).toEqual(["stop", 1]);
});

test("a claude that has run before is waited for longer", { tags: "slow" }, async () => {
  const { ask, point } = await installed(CLAUDE_PATH);
  await ask([user("Hi")]);
  point(undefined);
  const asked = ask([user("Hi")]);
  await sleep(5000);
  point(CLAUDE_PATH);
  expect((await asked).stopReason).toBe("stop");
});

test("the wait for a missing claude can be aborted", async () => {
  const { ask } = await installed(undefined);
  expect((await ask([user("Hi")], { signal: AbortSignal.timeout(50) })).stopReason).toBe("aborted");
});

test("a claude that is still being written is waited for", { tags: "slow" }, async () => {
  const { box, ask, point } = await installed(undefined);
  const wrapper = box.write("wrapper", `#!/bin/sh\nexec "${CLAUDE_PATH}" "$@"\n`);
  const file = join(box.home, "half-written");
  const writing = openSync(file, "w", 0o755);
  copyFileSync(wrapper, file);
  chmodSync(file, 0o755);
  point(file);
  const asked = ask([user("Hi")]);
  await sleep(400);
  closeSync(writing);
  expect((await asked).stopReason).toBe("stop");
});

test('"too old" is forgotten once the program has been updated', { tags: "slow" }, async () => {
  const { server, ask, point } = await installed(OLDEST_CLAUDE_PATH);
  const first = await ask([user("One")]);
  point(CLAUDE_PATH);
  await ask([user("One"), first, user("Two")]);
  expect(server.requests.map(({ body }) => body.messages.length)).toEqual([1, 3]);
});

test("a temporary folder that cannot be written is named, and not retried", async () => {
  const { box, ask } = await rig();
  vi.stubEnv("TMPDIR", join(box.home, "gone"));
  onTestFinished(() => vi.unstubAllEnvs());
  expect(await ask([user("Hi")])).toMatchObject({
    errorCode: "cli_unusable",
    errorMessage: `Cannot write in the temporary folder ${box.home}/gone (ENOENT). Set TMPDIR to another.`,
  });
});

test.each([
  ["EMFILE", spawnError("EMFILE", {}), /file descriptors.*ulimit -n/],
  ["EAGAIN", spawnError("EAGAIN", {}), /no more processes.*ulimit -u/],
  ["ENOMEM", spawnError("ENOMEM", {}), /memory/],
  ["ENOSPC", filesError({ code: "ENOSPC", syscall: "write" }), /temporary folder .* is full/],
  ["EMFILE from a write", filesError({ code: "EMFILE", syscall: "open" }), /file descriptors/],
])("%s names what ran out, and is retried", (_code, error, cause) => {
  expect(error).toMatchObject({ code: "out_of_resources", recovery: "retry", message: expect.stringMatching(cause) });
});

test.each([
  ["is missing", "/no/such/program", [], "ENOENT"],
  ["has too long an argument", "/bin/sh", ["x".repeat(1 << 22)], "E2BIG"],
])("a supervised program that %s says why, and throws nothing", async (_how, command, args, code) => {
  const supervisor = new Supervisor();
  const program = supervisor.start(command, args, { cwd: "/", env: {} });
  program.hold(false);
  expect(await program.finished).toEqual({ type: "not_started", code });
  await supervisor.close();
});

test("a supervisor's signal ends its programs, and it starts none afterwards", async () => {
  const stop = new AbortController();
  const supervisor = new Supervisor({ signal: stop.signal });
  const start = () => supervisor.start("/bin/cat", [], { cwd: "/", env: {} });
  const program = start();
  stop.abort();
  expect(await program.exited).toMatchObject({ signal: "SIGTERM" });
  expect(start).toThrow("aborted");
});
