import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { installModels } from "../../src/models/install-models.ts";
import { Registration } from "../../src/models/registration.ts";
import { Session } from "../../src/session/session.ts";

vi.mock("../../src/host/host.ts", () => ({ ABSENT_API_KEY: undefined }));
vi.mock("../../src/host/pi-ai.ts", () => ({ anthropicCatalog: () => [] }));
vi.mock("../../src/host/on-dispose.ts", () => ({ onDispose() {} }));
vi.mock("../../src/host/models-json.ts", () => ({ readModelsJson: () => (models) => ({ models }) }));

// pi has /login only in its terminal, so this stands in for pi.
test("a login lists the gateway's models with its own token, and says if the selected one is not among them", async () => {
  const agentDir = mkdtempSync(join(tmpdir(), "agent-"));
  onTestFinished(() => rmSync(agentDir, { recursive: true }));
  const pi = { on() {}, registerProvider: vi.fn() };
  const oauth = { login: async () => ({ access: "new" }), getApiKey: ({ access }) => access };
  const modelRegistry = { getApiKeyAndHeaders: async () => ({ ok: false, error: "No API key" }) };
  const ctx = { model: { id: "claude-opus-4-7" }, modelRegistry };
  const session = { selected: true, ctx, later: (task) => task(), beforeShutdown() {} };
  const config = { models: {}, oauth: { baseUrl: "https://gateway.example.com" } };
  const settings = { places: { agentDir, env: {} }, transport: "oauth", config, loaded: {}, onChange() {} };
  const [listModels, notifyOnce] = [vi.fn(async () => [{ id: "team-fast" }]), vi.fn()];
  const transports = { oauth: async () => ({ listModels }), onCliEvent() {} };
  installModels({
    pi,
    session,
    settings,
    notices: { notifyOnce },
    transports,
    registration: new Registration(pi, { oauth }),
  });

  await pi.registerProvider.mock.lastCall[1].oauth.login({});
  await expect
    .poll(() => notifyOnce.mock.calls)
    .toEqual([[expect.stringContaining('does not list "claude-opus-4-7"')]]);
  expect(listModels.mock.calls).toEqual([[{ apiKey: "new" }]]);
  expect(pi.registerProvider.mock.lastCall[1].models.map(({ id }) => id)).toEqual(["team-fast", "claude-opus-4-7"]);
});

test("a shutdown waits for the refresh of a login that the listing began", async () => {
  const agentDir = mkdtempSync(join(tmpdir(), "agent-"));
  onTestFinished(() => rmSync(agentDir, { recursive: true }));
  const handlers = {};
  const pi = { on: (name, handler) => (handlers[name] = handler), registerProvider() {} };
  const refresh = Promise.withResolvers();
  const modelRegistry = { getApiKeyAndHeaders: vi.fn(() => refresh.promise) };
  const session = new Session(pi);
  session.ctx = { model: { provider: "claude", id: "claude-opus-4-7" }, modelRegistry };
  const config = { models: {}, oauth: {} };
  const settings = { places: { agentDir, env: {} }, transport: "oauth", config, loaded: {}, onChange() {} };
  installModels({ pi, session, settings, transports: { onCliEvent() {} }, registration: new Registration(pi, {}) });
  handlers.agent_end();
  await expect.poll(() => modelRegistry.getApiKeyAndHeaders).toHaveBeenCalled();

  const shutdown = handlers.session_shutdown();
  await new Promise(setImmediate);
  expect(session.signal.aborted).toBe(false);
  refresh.resolve({ ok: false });
  await shutdown;
});
