import { createHash } from "node:crypto";
import { join } from "node:path";
import type { GatewayModel } from "@pi-claude/oauth-transport";
import { claudeModelOf } from "@pi-claude/wire-protocol";
import { type Config, quoteKey } from "../../config/index.ts";
import type { Offer } from "../backend.ts";
import { readCache, writeCache } from "../cache-file.ts";

/** Undefined for Anthropic's own API. */
type Address = string | undefined;

/** The models that each gateway has listed, kept on disk so that pi's start never waits for one. */
export class GatewayModels {
  readonly #path: string;
  #lists: Record<string, unknown> | undefined;

  constructor(agentDir: string) {
    this.#path = join(agentDir, "claude-gateway-models.json");
  }

  /** A gateway's chat models replace the catalog. One that the user has `named` is offered whatever the gateway says. */
  offer(catalog: string[], baseUrl: Address, named: Config["models"] = {}): Offer {
    const listed = this.of(baseUrl);
    const ids = listed.filter((model) => isOffered(model, named)).map(({ id }) => id);
    return {
      ids: ids.length > 0 ? ids : catalog,
      kept: this.#answered(baseUrl),
      limitsOf: (id) => listed.find((model) => model.id === id) ?? {},
    };
  }

  /** What to tell a user who has selected `id`, if the gateway's list speaks against it. */
  warningFor(id: string, baseUrl: Address, named: Config["models"]): string | undefined {
    const listed = this.of(baseUrl);
    if (listed.length === 0 || named[id]?.like) return undefined;
    const offered = listed.filter((model) => isOffered(model, named));
    if (offered.some((model) => (claudeModelOf(model.id) ?? model.id) === (claudeModelOf(id) ?? id))) return undefined;
    if (offered.length === 0) {
      return (
        "The gateway lists no model that can chat, so /model shows pi's catalog, which it may not serve. " +
        'Check its address, or name a model under "models" in claude.json.'
      );
    }
    return listed.some((model) => model.id === id)
      ? `The gateway says that ${quoteKey(id)} cannot chat. /model shows the models that can.`
      : `The gateway does not list ${quoteKey(id)}. /model shows the models that it does.`;
  }

  /** Empty if the gateway has listed none. */
  of(baseUrl: Address): GatewayModel[] {
    this.#lists ??= readCache(this.#path);
    const list = this.#lists[keyOf(baseUrl)];
    return Array.isArray(list) ? list.filter(isUsable) : [];
  }

  learn(baseUrl: Address, listed: GatewayModel[]): void {
    const models = listed.map(({ name: _name, ...model }) => model);
    if (JSON.stringify(models) === JSON.stringify(this.of(baseUrl))) return;
    this.#store(keyOf(baseUrl), models);
  }

  /** The ids that the gateway has answered for, whether it lists them or not. */
  #answered(baseUrl: Address): string[] {
    this.#lists ??= readCache(this.#path);
    const ids = this.#lists[answeredKeyOf(baseUrl)];
    return Array.isArray(ids) ? ids.filter((id) => typeof id === "string") : [];
  }

  learnAnswered(baseUrl: Address, id: string): void {
    if (this.#answered(baseUrl).includes(id)) return;
    this.#lists = readCache(this.#path);
    this.#store(answeredKeyOf(baseUrl), [...new Set([...this.#answered(baseUrl), id])]);
  }

  #store(key: string, list: unknown[]): void {
    // Another pi may have added another gateway's.
    this.#lists = { ...readCache(this.#path), [key]: list };
    writeCache(this.#path, this.#lists);
  }
}

function isOffered({ id, cannotChat }: GatewayModel, named: Config["models"]): boolean {
  return !cannotChat || Object.hasOwn(named, id);
}

/** An address may hold a secret. */
function keyOf(baseUrl: Address): string {
  return createHash("sha256")
    .update(baseUrl ?? "")
    .digest("hex")
    .slice(0, 16);
}

function answeredKeyOf(baseUrl: Address): string {
  return `${keyOf(baseUrl)}-answered`;
}

/** The file may have been edited. */
function isUsable(model: Partial<GatewayModel> | null): boolean {
  const { id, contextWindow = 1, maxTokens = 1 } = model ?? {};
  return typeof id === "string" && contextWindow > 0 && maxTokens > 0;
}
