import { loginToApiKey } from "@pi-claude/oauth-transport/api-key";
import { expect, test, vi } from "vitest";
import { Backends } from "../../src/backends/backends.ts";
import { registerProvider } from "../../src/models/register.ts";
import { EarlierModels } from "../../src/models/stand-in.ts";
import { coreInFolder } from "../core-in-folder.ts";

const gateway = vi.hoisted(() => ({
  listModels: vi.fn(async () => [{ id: "team-fast" }]),
  oauth: { login: async () => ({ access: "new" }) },
}));
vi.mock("@pi-claude/oauth-transport", async (real) => ({ ...(await real()), createOAuthTransport: () => gateway }));

function registered(transport, getApiKeyAndHeaders) {
  const { core, ctx, seen, emit } = coreInFolder({ transport, oauth: { baseUrl: "https://gateway.example.com" } });
  ctx.modelRegistry = { getApiKeyAndHeaders, find: () => undefined };
  registerProvider(core, new Backends(core), undefined, new EarlierModels(core.settings.places.agentDir));
  emit("session_start");
  return { session: core.session, seen, emit, provider: () => core.pi.registerProvider.mock.lastCall[1] };
}

// pi has /login only in its terminal, so this stands in for pi.
test("a login lists the gateway's models with its own token, and says if the selected one is not among them", async () => {
  const { seen, provider } = registered("oauth", async () => ({ ok: false, error: "No API key" }));
  await provider().oauth.login({});
  await expect.poll(() => seen.notices).toEqual([expect.stringContaining('does not list "claude-sonnet-4-6"')]);
  expect(gateway.listModels.mock.calls).toEqual([[{ apiKey: loginToApiKey({ access: "new" }) }]]);
  expect(provider().models.map(({ id }) => id)).toEqual(["team-fast", "claude-sonnet-4-6"]);
});

test("a shutdown waits for the refresh of a login that the listing began", async () => {
  const refresh = Promise.withResolvers();
  const getApiKeyAndHeaders = vi.fn(() => refresh.promise);
  const { session, emit } = registered("oauth", getApiKeyAndHeaders);
  await expect.poll(() => getApiKeyAndHeaders).toHaveBeenCalled();

  const shutdown = emit("session_shutdown");
  await new Promise(setImmediate);
  expect(session.signal.aborted).toBe(false);
  refresh.resolve({ ok: false });
  await shutdown;
});

test("/login on transport cli points to the claude program", async () => {
  await expect(registered("cli").provider().oauth.login({})).rejects.toThrow("claude auth login");
});
