import type { Model } from "@mariozechner/pi-ai";
import type { GatewayModel } from "@pi-claude/oauth-transport";
import { CLAUDE_MODELS, claudeModelOf, modelTraits, piModelFor } from "@pi-claude/wire-protocol/models";
import type { Config } from "../config/index.ts";
import type { KnownModel } from "./cli-models.ts";

/** A model as `registerProvider` takes it. */
export type ModelEntry = Omit<Model<string>, "api" | "provider" | "baseUrl" | "compat"> & { compat?: object };

export interface ModelSources {
  /** The Anthropic models of pi's own catalog. */
  catalog: Model<string>[];
  offer: { type: "cli"; known: KnownModel[]; defaultId?: unknown } | { type: "oauth"; listed: GatewayModel[] };
  overrides: Config["models"];
  /** The selected model, which stays even if nothing lists it. */
  selected?: string;
  /** So do those that a setting or a session may name. Without one, pi would start on another provider. */
  kept?: string[];
}

/** The provider's models. A bare `pi` starts on the first. */
export function modelList({ catalog, offer, overrides, selected, kept = [] }: ModelSources): ModelEntry[] {
  const known = offer.type === "cli" ? offer.known : [];
  const listed = offer.type === "oauth" ? offer.listed : [];
  const offered = (listed.length > 0 ? listed : [...catalog, ...known]).map(({ id }) => id);
  if (offer.type === "cli")
    offered.push(...["haiku", "sonnet", "opus", "fable"].flatMap((family) => newest(CLAUDE_MODELS, family) ?? []));
  const added = Object.keys(overrides).filter((id) => overrides[id]?.like);
  const accountDefault = offer.type === "cli" ? offered.find((id) => id === offer.defaultId) : undefined;
  const first = accountDefault ?? newest(offered, "sonnet") ?? newest(offered, "opus");

  return [...new Set([first ?? [], offered, added, selected ?? [], kept].flat())].map((id) => {
    const { like = id, ...limits } = overrides[id] ?? {};
    const model = describe(id, like, catalog, known);
    const stated = listed.find((entry) => entry.id === id);
    const served = offer.type === "cli" ? modelTraits(like).cliWindow : stated?.contextWindow;
    return {
      ...model,
      contextWindow: Math.min(model.contextWindow, served ?? model.contextWindow),
      maxTokens: Math.min(model.maxTokens, stated?.maxTokens ?? model.maxTokens),
      ...limits,
    };
  });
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
  // With `promptCache`, pi 1.10 sends requests of its own to keep the cache warm.
  const {
    api: _api,
    provider: _provider,
    baseUrl: _url,
    promptCache: _warm,
    ...model
  } = entry as Model<string> & { promptCache?: unknown };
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
