import type { ProviderConfig } from "@mariozechner/pi-coding-agent";
import { PLACEHOLDER_API_KEY } from "@pi-claude/oauth-transport";
import type { Hub, Offer } from "../backends/backend.ts";
import { quoteKey } from "../config/index.ts";
import { ABSENT_API_KEY, PROVIDER, savedModel } from "../host/host.ts";
import { readModelsJson } from "../host/models-json.ts";
import { anthropicCatalog, type StreamFunction } from "../host/pi-ai.ts";
import { modeOf } from "../host/terminal.ts";
import { AFTER_START_MS } from "../session/session.ts";
import type { Core } from "../session/settings.ts";
import { isUnknown, type ModelEntry, modelList } from "./model-list.ts";
import { type EarlierModels, STAND_IN } from "./stand-in.ts";

/**
 * Registers the provider with the models that are known now, and again when they or the sign-in change. Returns a
 * function that registers it again in any case.
 */
export function registerProvider(
  core: Core,
  backends: Hub,
  streamSimple: StreamFunction,
  earlier: EarlierModels,
): () => void {
  const { pi, session, settings, notices } = core;
  const oauth: ProviderConfig["oauth"] = {
    name: "Claude (pi-claude)",
    login: (callbacks) => backends.current.login.login(callbacks),
    refreshToken: (...given) => backends.current.login.refreshToken(...given),
    getApiKey: (credentials) => backends.current.login.getApiKey(credentials),
  };
  // pi wants a base URL. Each transport finds its own.
  const fixed = { name: "Claude", api: PROVIDER, baseUrl: "https://pi-claude.invalid", streamSimple, oauth };
  const withModelsJson = readModelsJson();
  const saved = savedModel(settings.places.agentDir);
  const catalog = anthropicCatalog();
  const offer = (): Offer => backends.current.offer(catalog.map(({ id }) => id));
  const hasProgram = (): boolean => backends.current.ownModel !== undefined;
  const isStandIn = (id: string | undefined): boolean => hasProgram() && id === STAND_IN.id;
  let models: ModelEntry[] = [];
  let isSignedOut = false;
  let registered: string | undefined;

  function register(): void {
    // pi offers only providers that have a key, though neither transport uses one.
    const changing = { apiKey: (isSignedOut && ABSENT_API_KEY) || PLACEHOLDER_API_KEY, ...withModelsJson(models) };
    if (JSON.stringify(changing) === registered) return;
    registered = JSON.stringify(changing);
    pi.registerProvider(PROVIDER, { ...fixed, ...changing });
  }

  /** For an id that it does not know, pi copies the first model. Registering the id gives it its own traits. */
  function updateModels(): void {
    const inUse = [session.selected, saved, ...earlier.ids.filter(hasProgram)]
      .filter((id) => id !== undefined)
      .filter((id) => !isStandIn(id));
    models = modelList({ catalog, offer: offer(), overrides: settings.config.models, inUse });
    // Once the session has its model, the stand-in would only get in the way of the key that cycles through models.
    if (hasProgram() && (!session.ctx || isStandIn(session.selected))) models.unshift({ ...STAND_IN });
    register();
  }

  function warnOfGuesses(): void {
    const id = session.selected;
    if (!id || isStandIn(id)) return;
    const like = settings.config.models[id]?.like ?? id;
    if (!isUnknown(like, { catalog, offer: offer() })) return;
    notices.notifyOnce(
      `${quoteKey(like)} names no Claude model, so it gets safe limits, no thinking and no price. ` +
        `To give it a model's, set ${quoteKey(`models.${id}.like`)} to that model's id in claude.json.`,
    );
  }

  updateModels();
  backends.on("models", updateModels);
  settings.onChange(() => {
    updateModels();
    session.later(warnOfGuesses, AFTER_START_MS);
  });
  pi.on("model_select", warnOfGuesses);
  pi.on("agent_start", warnOfGuesses);
  watchSignIn(core, backends, (signedOut) => {
    isSignedOut = signedOut;
    register();
  });
  return () => {
    registered = undefined;
    updateModels();
  };
}

/**
 * In pi's terminal, tells a user who is signed out before they type a prompt. Elsewhere the first request says it.
 * After `setSignedOut(true)`, pi's `/login` shows the provider as not configured, and pi sends it no request.
 */
function watchSignIn(
  { pi, session, settings, notices }: Core,
  backends: Hub,
  setSignedOut: (signedOut: boolean) => void,
): void {
  const isWatching = (): boolean =>
    Boolean(session.ctx && modeOf(session.ctx) === "tui" && session.selected && !settings.loaded.blocked);
  /** Once a prompt has been sent, its own error tells the user. */
  let hasPrompted = false;
  const check = (): unknown => isWatching() && backends.current.checkSignIn(hasPrompted);

  function report(problem: string | undefined): void {
    if (!isWatching()) return;
    if (problem && !hasPrompted) notices.notifyOnce(problem);
    // pi's retries and summaries within a run need the provider.
    if (!problem || session.ctx?.isIdle()) setSignedOut(problem !== undefined);
  }

  function start(): void {
    setSignedOut(false);
    session.later(check, AFTER_START_MS);
  }

  backends.on("signIn", (problem) => session.later(() => report(problem)));
  settings.onChange(start);
  pi.on("model_select", start);
  pi.on("agent_end", () => void session.later(check));
  // The user may have signed in since, in another terminal.
  pi.on("input", () => {
    hasPrompted = true;
    setSignedOut(false);
  });
}
