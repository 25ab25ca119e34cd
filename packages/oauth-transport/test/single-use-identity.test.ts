import { afterEach, expect, test, vi } from "vitest";
import { connect, oldAi, plainServer } from "./helpers.ts";

const ENV = { ANTHROPIC_FEDERATION_RULE_ID: "rule", ANTHROPIC_ORGANIZATION_ID: "org", ANTHROPIC_IDENTITY_TOKEN: "jwt" };

afterEach(() => vi.useRealTimers());

/** A service that exchanges the identity token once, for a token of ten minutes. */
async function service(beforeExchange) {
  const api = await plainServer(async ({ path }) => {
    if (path !== "/v1/oauth/token") return [400];
    await beforeExchange?.();
    return log().indexOf("exchange") === api.requests.length - 1
      ? [200, { access_token: "issued", expires_in: 600 }]
      : [401];
  });
  const log = () => api.requests.map(({ headers }) => headers.authorization ?? "exchange");
  const sharedTokens = new Map();
  const session = (env = ENV) => connect(oldAi, { env, settings: { baseUrl: api.url }, sharedTokens });
  return { log, session };
}

test("the transports of one process share one exchange", async () => {
  const { log, session } = await service();
  const [first, second] = [await session(), await session()];
  await Promise.all([first.ask(), second.ask()]);
  await (await session()).ask();
  expect(log()).toEqual(["exchange", ...Array(3).fill("Bearer issued")]);
});

test("another workspace does not get the shared token", async () => {
  const { log, session } = await service();
  await (await session()).ask();
  await (await session({ ...ENV, ANTHROPIC_WORKSPACE_ID: "other" })).ask();
  expect(log()).toEqual(["exchange", "Bearer issued", "exchange"]);
});

test("a valid token serves on after its early renewal has failed, until it expires", async () => {
  const { log, session } = await service();
  const { ask } = await session();
  vi.useFakeTimers({ toFake: ["Date"] });
  await ask();
  vi.advanceTimersByTime(400_000);
  await ask();
  await ask();
  vi.advanceTimersByTime(200_000);
  expect((await ask()).errorCode).toBe("signed_out");
  expect(log()).toEqual(["exchange", "Bearer issued", "exchange", "Bearer issued", "Bearer issued", "exchange"]);
});

test("an abort during the exchange does not lose its token", async () => {
  const stop = new AbortController();
  const { log, session } = await service(() => stop.abort());
  const { ask } = await session();
  expect((await ask(undefined, { signal: stop.signal })).stopReason).toBe("aborted");
  await ask();
  expect(log()).toEqual(["exchange", "Bearer issued"]);
});
