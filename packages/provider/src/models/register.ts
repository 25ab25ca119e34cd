import type { Model } from "@mariozechner/pi-ai";
import type { ProviderConfig } from "@mariozechner/pi-coding-agent";
import { PLACEHOLDER_API_KEY } from "@pi-claude/oauth-transport";
import type { Hub, Offer } from "../backends/backend.ts";
import { quoteKey } from "../config/index.ts";
import { onAnyDispose } from "../host/events.ts";
import { ABSENT_API_KEY, PROVIDER, savedModel } from "../host/host.ts";
import { readModelsJson } from "../host/models-json.ts";
import { anthropicCatalog, type StreamFunction } from "../host/pi-ai.ts";
import { dropFromCycle } from "../host/switch-model.ts";
import { modeOf } from "../host/terminal.ts";
import { AFTER_START_MS } from "../session/session.ts";
import type { Core } from "../session/settings.ts";
import { isUnknown, type ModelEntry, modelList } from "./model-list.ts";
import { type EarlierModels, isStandIn, STAND_IN } from "./stand-in.ts";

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
  const standsIn = (id: string | undefined): boolean => isStandIn(id, backends.current, settings.config);
  /** The stand-in as pi had it when it chose the models to cycle through. */
  let cycled: Model<string> | undefined;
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
    const own = hasProgram() ? earlier.idsIn(settings.cwd) : [];
    const inUse = [session.selected, saved, ...own].filter((id) => id !== undefined).filter((id) => !standsIn(id));
    const offered = offer();
    // A subagent that borrows this list, and names no model, gets the first.
    const defaultId = own[0] ?? offered.defaultId;
    models = modelList({ catalog, offer: { ...offered, defaultId }, overrides: settings.config.models, inUse });
    // Once the session has its model, the stand-in would only get in the way of the key that cycles through models.
    const needsStandIn = session.ctx ? standsIn(session.selected) : hasProgram() || standsIn(saved);
    if (needsStandIn) models.unshift({ ...STAND_IN });
    register();
    if (cycled && !needsStandIn) dropFromCycle(cycled);
  }

  function registerAgain(): void {
    registered = undefined;
    updateModels();
  }

  function warnOfGuesses(): void {
    const id = session.selected;
    if (!id || standsIn(id)) return;
    const like = settings.config.models[id]?.like ?? id;
    if (!isUnknown(like, { catalog, offer: offer() })) return;
    const limits = offer().limitsOf(id, like).contextWindow ? "the gateway's window" : "safe limits";
    notices.notifyOnce(
      `${quoteKey(like)} names no Claude model, so it gets ${limits}, no thinking and no price. ` +
        `To give it a model's, set ${quoteKey(`models.${id}.like`)} to that model's id in claude.json.`,
    );
  }

  updateModels();
  backends.on("models", updateModels);
  // A subagent's copy of the extension may have put its own list in the place of ours.
  onAnyDispose(session.signal, () => void session.later(() => session.ctx && registerAgain()));
  settings.onChange(() => {
    if (standsIn(STAND_IN.id)) cycled ??= session.ctx?.modelRegistry.find(PROVIDER, STAND_IN.id);
    updateModels();
    session.later(warnOfGuesses, AFTER_START_MS);
  });
  pi.on("model_select", warnOfGuesses);
  pi.on("agent_start", warnOfGuesses);
  watchSignIn(core, backends, (signedOut) => {
    isSignedOut = signedOut;
    register();
  });
  return registerAgain;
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
