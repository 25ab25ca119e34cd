import { join } from "node:path";
import { piModelFor } from "@pi-claude/wire-protocol";
import { readCache, writeCache } from "../backends/common.ts";
import type { ModelEntry } from "./model-list.ts";

/**
 * The first model in the list while pi starts, so pi takes it exactly when nobody has chosen one. It stands for the
 * model of the user's Claude Code until that is known. It has every thinking level, so that pi lowers none. A request
 * with this id gets the account's default.
 */
export const STAND_IN: Readonly<ModelEntry> = {
  ...piModelFor("default"),
  reasoning: true,
  thinkingLevelMap: Object.fromEntries(["xhigh", "max"].map((level) => [level, level])),
  compat: { forceAdaptiveThinking: true },
};

const MAX_KEPT = 20;

/** The models that have taken the stand-in's place. They stay in the list, so that their sessions can be resumed. */
export class EarlierModels {
  /** The latest is first. */
  ids: string[];
  readonly #path: string;

  constructor(agentDir: string) {
    this.#path = join(agentDir, "claude-first-models.json");
    this.ids = this.#read();
  }

  add(id: string): void {
    if (id === this.ids[0]) return;
    // Another pi may have added one.
    this.ids = [...new Set([id, ...this.#read(), ...this.ids])].slice(0, MAX_KEPT);
    writeCache(this.#path, { ids: this.ids });
  }

  #read(): string[] {
    const { ids } = readCache(this.#path);
    return Array.isArray(ids) ? ids.filter(isModelId) : [];
  }
}

/** A cloud's id or ARN is one too. A project can put any text in its settings, and this one is shown and stored. */
export function isModelId(id: unknown): id is string {
  return typeof id === "string" && /^\w[\w.:/@[\]-]{0,255}$/.test(id);
}
