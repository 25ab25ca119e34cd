import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { Session } from "../../src/session/session.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function started() {
  const handlers = {};
  const session = new Session({ on: (name, handler) => (handlers[name] = handler) });
  handlers.session_start({}, { sessionManager: { getSessionId: () => "id" } });
  onTestFinished(handlers.session_shutdown);
  return { session, shutDown: handlers.session_shutdown };
}

test("a timer's error does not reach pi", async () => {
  const { session } = started();
  const task = vi.fn(() => JSON.parse("{"));
  session.later(task);
  await vi.runAllTimersAsync();
  expect(task).toHaveBeenCalledOnce();
});

test("no timer outlives the session", async () => {
  const { session, shutDown } = started();
  session.later(() => {}, 1000);
  await shutDown();
  session.later(() => {});
  expect(vi.getTimerCount()).toBe(0);
});

test("a shutdown waits for last tasks, then fires the signal, then cleans up, whatever fails", async () => {
  const { session, shutDown } = started();
  const seen = [];
  const note = (name) => async () => void seen.push([name, await session.id, session.signal.aborted]);
  for (const task of [() => JSON.parse("{"), note("clean-up")]) session.onEnd(task);
  for (const task of [() => JSON.parse("{"), note("last")]) session.beforeShutdown(task);
  await shutDown();
  expect(seen).toEqual([
    ["last", "id", false],
    ["clean-up", undefined, true],
  ]);
});
