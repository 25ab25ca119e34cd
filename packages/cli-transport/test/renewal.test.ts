import { existsSync, mkdirSync, rmdirSync, statSync, utimesSync } from "node:fs";
import { Socket } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { reply, text } from "@pi-claude/model-server";
import { until } from "@pi-claude/testbed";
import { expect, test, vi } from "vitest";
import { platformOf } from "../src/process/platform.ts";
import { clis, EMPTY, modelOf, rig, user } from "./helpers.ts";

vi.mock(import("../src/process/platform.ts"), { spy: true });

/** Longer than the CLI waits for a renewal once it has been asked to exit. */
const PAST_GRACE_MS = 2500;

/** A plan whose issuer keeps its answer back until `finish`, which checks that the login survived and nothing is left. */
async function slowIssuer({ due = true, ...options } = {}) {
  const rigged = await rig({ plan: { due }, ...options });
  const { box, server } = rigged;
  const { issuer } = box.plan;
  const release = issuer.hold();
  let folder: string;
  async function renewing() {
    await until(() => issuer.renewals === 1, "the renewal to begin", 60_000);
    [folder] = /\S+\/pi-claude-\d+-\w{6}/.exec(clis(box)[0].command);
  }
  async function finish(dir?: string) {
    release();
    await until(() => box.processes().length === 0 && !existsSync(folder), "the process and its files to go");
    expect(box.plan.storedLogin(dir).refreshToken).toBe(issuer.newest.refreshToken);
    expect([issuer.renewals, issuer.refusals, server.requests.length]).toEqual([1, 0, 0]);
  }
  return { ...rigged, renewing, finish };
}

async function readySpare({ transport, events }) {
  await transport.prewarm(modelOf(), EMPTY, { sessionId: "s" });
  await until(() => events.some(({ type }) => type === "handshake"), "the spare to be ready");
}

test("close returns while a spare renews the login, and the spare stores it", { tags: "slow" }, async () => {
  const { transport, renewing, finish } = await slowIssuer();
  await transport.prewarm(modelOf(), EMPTY, { sessionId: "s" });
  await renewing();
  await transport.close();
  await sleep(PAST_GRACE_MS);
  await finish();
});

test("a request that is aborted with its prompt written keeps the login and asks no model", async () => {
  const rigged = await slowIssuer({ due: false });
  await readySpare(rigged);
  rigged.box.plan.signIn({ due: true });
  const stop = new AbortController();
  const asked = rigged.ask([user("Hi")], { sessionId: "s", signal: stop.signal });
  await rigged.renewing();
  stop.abort();
  expect((await asked).stopReason).toBe("aborted");
  rigged.transport.dropSpares();
  await rigged.finish();
});

test("a deadline that runs out during a renewal keeps the login", { tags: "slow" }, async () => {
  const { ask, renewing, finish } = await slowIssuer({ settings: { idleTimeoutSeconds: 0.5 } });
  const asked = ask([user("Hi")]);
  await renewing();
  expect((await asked).errorCode).toBe("stalled");
  await sleep(PAST_GRACE_MS);
  await finish();
});

test("an inspection that ends during a renewal keeps the login", { tags: "slow" }, async () => {
  const { transport, renewing, finish } = await slowIssuer();
  await Promise.all([transport.inspect(), renewing()]);
  await sleep(PAST_GRACE_MS);
  await finish();
});

test("the lock of older CLIs keeps a process until it is gone", { tags: "slow" }, async () => {
  const rigged = await rig({ plan: true });
  await readySpare(rigged);
  const lock = join(rigged.box.home, ".claude.lock");
  mkdirSync(lock);
  await rigged.transport.close();
  await sleep(PAST_GRACE_MS);
  expect(clis(rigged.box)).toHaveLength(1);
  rmdirSync(lock);
  await until(() => clis(rigged.box).length === 0, "the process to end");
});

test("the lock is found in cli.configDir", { tags: "slow" }, async () => {
  const { box, connect, renewing, finish } = await slowIssuer({ due: false });
  const configDir = join(box.home, "second account");
  box.plan.signIn({ due: true, configDir });
  const { transport } = connect({ configDir });
  await transport.prewarm(modelOf(), EMPTY, { sessionId: "s" });
  await renewing();
  await transport.close();
  await finish(configDir);
});

/**
 * Gives a spare its prompt and a login that is due, lets it run for `runMs`, and aborts. It stands still before and
 * after, so the answer is exact: whether it had taken the lock by the time of the abort.
 */
async function abortAfter(runMs: number): Promise<boolean> {
  const rigged = await rig({ plan: true });
  const { box } = rigged;
  await readySpare(rigged);
  const [{ pid }] = clis(box);
  const written = Promise.withResolvers<void>();
  const { write } = Socket.prototype;
  using _spy = vi.spyOn(Socket.prototype, "write").mockImplementation(function (...args) {
    if (String(args[0]).includes("THE-PROMPT")) {
      process.kill(pid, "SIGSTOP");
      box.plan.signIn({ due: true });
      written.resolve();
    }
    return write.apply(this, args);
  });
  box.plan.issuer.delayMs = PAST_GRACE_MS;
  const stop = new AbortController();
  const asked = rigged.ask([user("THE-PROMPT")], { sessionId: "s", signal: stop.signal });
  await written.promise;
  if (runMs > 0) {
    process.kill(pid, "SIGCONT");
    await sleep(runMs);
    process.kill(pid, "SIGSTOP");
  }
  const hadLock = existsSync(join(box.home, ".claude/.oauth_refresh.lock"));
  stop.abort();

  expect([(await asked).stopReason, rigged.warmth()]).toEqual(["aborted", [true]]);
  await rigged.transport.close();
  await until(() => box.processes().length === 0, "the process to end");
  expect(box.plan.storedLogin().refreshToken, `after ${runMs} ms`).toBe(box.plan.issuer.newest.refreshToken);
  expect(rigged.server.requests).toEqual([]);
  return hadLock;
}

test("an abort at any moment from the prompt until the lock appears keeps the login", { tags: "slow" }, async () => {
  const hadLock = [];
  for (const runMs of [0, 5, 10, 20, 40, 80, 160, 320, 640, 1280, 2400]) {
    hadLock.push(await abortAfter(runMs));
    if (hadLock.at(-1)) break;
  }
  // The sweep began before the lock and went on until it met it, so it has crossed the moment between.
  expect([hadLock[0], hadLock.at(-1)]).toEqual([false, true]);
});

test("a stale lock keeps no process alive", { tags: "slow" }, async () => {
  const rigged = await rig({ plan: true });
  await readySpare(rigged);
  const lock = join(rigged.box.home, ".claude/.oauth_refresh.lock");
  mkdirSync(lock);
  utimesSync(lock, new Date(Date.now() - 30_000), new Date(Date.now() - 30_000));
  await rigged.transport.close();
  expect(clis(rigged.box)).toEqual([]);
});

test("a lock that is dated ahead keeps no process alive, however near its date", { tags: "slow" }, async () => {
  const rigged = await rig({ plan: true });
  const { server, box, transport, ask } = rigged;
  await readySpare(rigged);
  const lock = join(box.home, ".claude/.oauth_refresh.lock");
  const dateAhead = (ms) => utimesSync(lock, new Date(Date.now() + ms), new Date(Date.now() + ms));
  mkdirSync(lock);
  dateAhead(3_600_000);
  await transport.close();
  expect(clis(box)).toEqual([]);

  dateAhead(15_000);
  server.reply(reply(text("Yes.")));
  expect((await ask([user("Hi")])).stopReason).toBe("stop");
  await transport.close();
  expect(clis(box)).toEqual([]);
});

test("another process's lock keeps none of ours alive, and is left as it is", async () => {
  const rigged = await slowIssuer({ due: false });
  const { box, transport, connect } = rigged;
  await readySpare(rigged);
  const [spare] = clis(box);
  box.plan.signIn({ due: true });
  const other = connect().transport;
  await other.prewarm(modelOf(), EMPTY, { sessionId: "other" });
  await rigged.renewing();
  await transport.close();
  expect(clis(box).map(({ pid }) => pid === spare.pid)).toEqual([false]);
  expect(statSync(join(box.home, ".claude/.oauth_refresh.lock")).isDirectory()).toBe(true);
  await other.close();
  await rigged.finish();
});

test(
  "a lock that nobody lets go of keeps a process for less than a minute",
  { tags: "slow" },
  async () => {
    const rigged = await rig({ plan: true });
    await readySpare(rigged);
    mkdirSync(join(rigged.box.home, ".claude/.oauth_refresh.lock"));
    await rigged.transport.close();
    expect(clis(rigged.box)).toHaveLength(1);
    await until(() => rigged.box.processes().length === 0, "the process to end", 55_000);
  },
  70_000,
);

test("a request after a spare was dropped in mid-renewal is answered with the new login", {
  tags: "slow",
}, async () => {
  const { server, box, transport, ask } = await rig({ plan: { due: true } });
  box.plan.issuer.delayMs = 10_000;
  await transport.prewarm(modelOf(), EMPTY, { sessionId: "s" });
  await until(() => box.plan.issuer.renewals === 1, "the renewal to begin");
  server.reply(reply(text("Yes.")));
  expect((await ask([user("Hi")], { sessionId: "s", reasoning: "high" })).stopReason).toBe("stop");
  expect([box.plan.issuer.renewals, box.plan.issuer.refusals, server.requests.length]).toEqual([1, 0, 1]);
});

// This checks our decisions for Windows, on a process of this system.
test("where children end with their parent, close waits for the renewal", async () => {
  const { transport, renewing, finish } = await slowIssuer();
  vi.mocked(platformOf).mockReturnValueOnce({ ...platformOf(process.platform), needsReaper: false, canPause: false });
  await transport.prewarm(modelOf(), EMPTY, { sessionId: "s" });
  await renewing();
  const closing = transport.close();
  expect(await Promise.race([closing, sleep(600, "waiting")])).toBe("waiting");
  await finish();
  await closing;
});
