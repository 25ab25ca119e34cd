import { join } from "node:path";
import { CLAUDE_MODELS, claudeModelOf, type ListedModel, modelTraits } from "@pi-claude/wire-protocol";
import type { KnownModel, Offer } from "../backend.ts";
import { readCache, writeCache } from "../cache-file.ts";

const MODEL_ID = /^claude-[\w.-]{1,80}$/;
/** The program serves these though pi's catalog may be too old to have them. */
const NEWEST = ["haiku", "sonnet", "opus", "fable"].flatMap(
  (family) => CLAUDE_MODELS.findLast((id) => id.includes(family)) ?? [],
);
/** In the stored file, the key of the account in the CLI's own folder. */
const DEFAULT_ACCOUNT = "";

/** The models that the `claude` program has listed, kept on disk so that pi's start never waits for it. */
export class CliModels {
  known: KnownModel[];
  /** The default model of each account, by its config folder. */
  defaults: Record<string, unknown>;
  readonly #path: string;

  constructor(agentDir: string) {
    this.#path = join(agentDir, "claude-models.json");
    const { models, defaults } = readCache(this.#path);
    this.known = Array.isArray(models) ? models.filter(isKnownModel) : [];
    this.defaults = { ...(defaults as object) };
  }

  offer(catalog: string[], account = DEFAULT_ACCOUNT): Offer {
    const ids = [...catalog, ...this.known.map(({ id }) => id), ...NEWEST];
    return {
      ids,
      defaultId: ids.find((id) => id === this.defaults[account]),
      described: this.known,
      // A family that our table lacks keeps the window that pi's catalog gives it.
      limitsOf: (_id, like) => (claudeModelOf(like) ? { contextWindow: modelTraits(like).cliWindow } : {}),
    };
  }

  learn(listed: ListedModel[], account = DEFAULT_ACCOUNT): void {
    const before = JSON.stringify([this.known, this.defaults]);
    this.known = withListed(this.known, listed);
    const chosen = listed.find(({ value }) => value === "default");
    if (chosen?.resolvedModel) this.defaults[account] = idOf(chosen);
    if (JSON.stringify([this.known, this.defaults]) === before) return;
    writeCache(this.#path, { models: this.known, defaults: this.defaults });
  }
}

/** A model that the CLI no longer lists stays, for the sessions that use it. */
function withListed(known: KnownModel[], listed: ListedModel[]): KnownModel[] {
  const byId = new Map(known.map((model) => [model.id, model]));
  for (const entry of listed) {
    const id = idOf(entry);
    if (isEcho(entry)) {
      // What it says of such a model is a guess.
      if (!byId.has(id)) byId.set(id, { id, efforts: [], alwaysThinks: false, inputPrice: 0, outputPrice: 0 });
      continue;
    }
    // A plan's descriptions may give no price.
    const [, input, output] = /\$([\d.]+)\s*\/\s*\$([\d.]+)/.exec(entry.description ?? "") ?? [];
    const model = {
      id,
      efforts: entry.supportedEffortLevels ?? [],
      alwaysThinks: entry.supportsThinkingOff === false,
      inputPrice: Number(input ?? byId.get(id)?.inputPrice ?? 0),
      outputPrice: Number(output ?? byId.get(id)?.outputPrice ?? 0),
    };
    if (isKnownModel(model)) byId.set(id, model);
  }
  return [...byId.values()];
}

/** The CLI adds the model that it was started with to its list, even one that it does not know. */
function isEcho(entry: ListedModel): boolean {
  const id = idOf(entry);
  if (!MODEL_ID.test(id) || !entry.value.startsWith(id)) return false;
  const model = claudeModelOf(id);
  return model ? !describes(entry, model) : entry.displayName === entry.value;
}

/** Whether the CLI has words of its own for this model. It labels one that it lacks with the id, or as an older one. */
export function describes(entry: ListedModel, model: string): boolean {
  const labels = [entry.displayName, entry.description];
  return labels.some((label) => label && claudeModelOf(label.replaceAll(idOf(entry), "")) === model);
}

function idOf({ value, resolvedModel = value }: ListedModel): string {
  return String(resolvedModel).replace(/\[1m\]$/, "");
}

function isKnownModel(model: Partial<KnownModel> | null): boolean {
  const { id = "", efforts, inputPrice, outputPrice } = model ?? {};
  return MODEL_ID.test(id) && Array.isArray(efforts) && Number.isFinite(inputPrice) && Number.isFinite(outputPrice);
}
