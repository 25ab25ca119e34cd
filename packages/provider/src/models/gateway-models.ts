import { createHash } from "node:crypto";
import { join } from "node:path";
import type { GatewayModel } from "@pi-claude/oauth-transport";
import { readCache, writeCache } from "./cache-file.ts";

/** The models that each gateway has listed, kept on disk so that pi's start never waits for one. */
export class GatewayModels {
  readonly #path: string;
  #lists: Record<string, unknown> | undefined;

  constructor(agentDir: string) {
    this.#path = join(agentDir, "claude-gateway-models.json");
  }

  /** Empty if the gateway has listed none. */
  of(baseUrl: string): GatewayModel[] {
    this.#lists ??= readCache(this.#path);
    const list = this.#lists[keyOf(baseUrl)];
    return Array.isArray(list) ? list.filter(isUsable) : [];
  }

  learn(baseUrl: string, listed: GatewayModel[]): void {
    const models = listed.map(({ id, contextWindow, maxTokens }) => ({ id, contextWindow, maxTokens }));
    if (JSON.stringify(models) === JSON.stringify(this.of(baseUrl))) return;
    this.#store(keyOf(baseUrl), models);
  }

  /** The ids that the gateway has answered for, whether it lists them or not. */
  answered(baseUrl: string): string[] {
    this.#lists ??= readCache(this.#path);
    const ids = this.#lists[answeredKeyOf(baseUrl)];
    return Array.isArray(ids) ? ids.filter((id) => typeof id === "string") : [];
  }

  learnAnswered(baseUrl: string, id: string): void {
    if (this.answered(baseUrl).includes(id)) return;
    this.#lists = readCache(this.#path);
    this.#store(answeredKeyOf(baseUrl), [...new Set([...this.answered(baseUrl), id])]);
  }

  #store(key: string, list: unknown[]): void {
    // Another pi may have added another gateway's.
    this.#lists = { ...readCache(this.#path), [key]: list };
    writeCache(this.#path, this.#lists);
  }
}

/** An address may hold a secret. */
function keyOf(baseUrl: string): string {
  return createHash("sha256").update(baseUrl).digest("hex").slice(0, 16);
}

function answeredKeyOf(baseUrl: string): string {
  return `${keyOf(baseUrl)}-answered`;
}

/** The file may have been edited. */
function isUsable(model: Partial<GatewayModel> | null): boolean {
  const { id, contextWindow = 1, maxTokens = 1 } = model ?? {};
  return typeof id === "string" && contextWindow > 0 && maxTokens > 0;
}
