import type { Model } from "@mariozechner/pi-ai";
import { claudeModelOf, piModelFor } from "@pi-claude/wire-protocol";
import type { KnownModel, Offer } from "../backends/backend.ts";
import type { Config } from "../config/index.ts";

/** A model as `registerProvider` takes it. */
export type ModelEntry = Omit<Model<string>, "api" | "provider" | "baseUrl" | "compat"> & {
  compat?: object;
  /** In seconds. With it, later versions of pi send requests of their own to keep the cache warm. */
  promptCache?: { short?: number; long?: number };
};

interface ModelSources {
  /** The Anthropic models of pi's own catalog. */
  catalog: Model<string>[];
  offer: Offer;
  overrides: Config["models"];
  /** The selected model and the saved default. Without them, pi would choose another provider. */
  inUse?: string[];
}

/** The provider's models. The first is the default. */
export function modelList({ catalog, offer, overrides, inUse = [] }: ModelSources): ModelEntry[] {
  const { ids, defaultId, kept = [], described = [] } = offer;
  const added = Object.keys(overrides).filter((id) => overrides[id]?.like);
  const first = defaultId ?? newest(ids, "sonnet") ?? newest(ids, "opus");

  return [...new Set([first ?? [], ids, added, inUse, kept].flat())].map((id) => {
    const { like = id, ...limits } = overrides[id] ?? {};
    const { promptCache, ...model } = describe(id, like, catalog, described);
    const stated = offer.limitsOf(id, like);
    // The limits of an unknown model are only a guess, so stated ones may also be higher.
    const isGuess = isUnknown(like, { catalog, offer });
    const limit = (key: keyof typeof stated): number =>
      isGuess ? (stated[key] ?? model[key]) : Math.min(stated[key] ?? model[key], model[key]);
    const contextWindow = limits.contextWindow ?? limit("contextWindow");
    // Some gateways give the window as the output limit. Many count that limit against the window, so no prompt fits.
    const fillsWindow = (stated.contextWindow || stated.maxTokens) && limit("maxTokens") > contextWindow * 0.75;
    const maxTokens = fillsWindow ? Math.min(model.maxTokens, Math.floor(contextWindow / 2)) : limit("maxTokens");
    const seconds = offer.cacheRetention && promptCache?.[offer.cacheRetention];
    // pi picks one of the two by PI_CACHE_RETENTION alone, which our setting may outrank.
    const warming = seconds && { promptCache: { short: seconds, long: seconds } };
    return { ...model, ...warming, contextWindow, maxTokens, ...limits };
  });
}

/** Whether nothing tells the traits of the model that `like` names. */
export function isUnknown(like: string, { catalog, offer }: Pick<ModelSources, "catalog" | "offer">): boolean {
  const isListed = offer.described?.some(({ id, efforts }) => id === like && efforts.length > 0);
  return !claudeModelOf(like) && !isListed && !catalog.some(({ id }) => id === like);
}

/** From pi's catalog if that has the model, else from the CLI's listing, else from the id. */
function describe(id: string, like: string, catalog: Model<string>[], known: KnownModel[]): ModelEntry {
  const named = claudeModelOf(like);
  const entry =
    catalog.find((model) => model.id === like) ?? catalog.find((model) => named && claudeModelOf(model.id) === named);
  if (!entry)
    return withListing(
      piModelFor(id, like),
      known.find((model) => model.id === like),
    );
  const { api: _api, provider: _provider, baseUrl: _url, ...model } = entry;
  return id === entry.id
    ? model
    : { ...model, id, name: id, compat: { ...(model.compat as object | undefined), like } };
}

function withListing(model: ModelEntry, listing: KnownModel | undefined): ModelEntry {
  if (!listing) return model;
  const { efforts, alwaysThinks, inputPrice: input, outputPrice: output } = listing;
  const levels = ["xhigh", "max"].filter((level) => efforts.includes(level)).map((level) => [level, level]);
  const isNewPrice = input > 0 && (input !== model.cost.input || output !== model.cost.output);
  return {
    ...model,
    ...(isNewPrice && { cost: { input, output, cacheRead: input * 0.1, cacheWrite: input * 1.25 } }),
    ...(efforts.length > 0 && {
      reasoning: true,
      thinkingLevelMap: { ...Object.fromEntries(levels), ...(alwaysThinks && { off: null }) },
      compat: { ...model.compat, forceAdaptiveThinking: true },
    }),
  };
}

function newest(ids: readonly string[], family: string): string | undefined {
  const version = (id: string): number => {
    const [major = 0, minor = 0] = claudeModelOf(id)?.match(/\d+/g)?.map(Number) ?? [];
    return major * 100 + minor;
  };
  return ids.filter((id) => claudeModelOf(id)?.includes(family)).sort((a, b) => version(b) - version(a))[0];
}
