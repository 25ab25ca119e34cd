import { join } from "node:path";
import { piModelFor } from "@pi-claude/wire-protocol";
import type { Backend } from "../backends/backend.ts";
import { readCache, writeCache } from "../backends/cache-file.ts";
import type { Config } from "../config/index.ts";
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

/** A gateway may have a real model of the same name. */
export function isStandIn(id: string | undefined, backend: Backend, config: Config): boolean {
  if (id !== STAND_IN.id) return false;
  if (backend.ownModel) return true;
  const { ids, kept = [] } = backend.offer([]);
  return ![...ids, ...kept, ...Object.keys(config.models)].includes(id);
}

const MAX_KEPT = 100;

interface Earlier {
  id: string;
  /** The folder of the project, if that names a model in its own settings. */
  project?: string;
}

/** The models that have taken the stand-in's place. They stay in the list, so that their sessions can be resumed. */
export class EarlierModels {
  /** The latest is first. */
  #models: Earlier[];
  readonly #path: string;

  constructor(agentDir: string) {
    this.#path = join(agentDir, "claude-first-models.json");
    this.#models = this.#read();
  }

  /** The latest is first. Other projects' own models are left out. */
  idsIn(folder: string): string[] {
    return this.#models.filter(({ project = folder }) => project === folder).map(({ id }) => id);
  }

  lastFor(project: string | undefined): string | undefined {
    return this.#models.find((model) => model.project === project)?.id;
  }

  add(id: string, project: string | undefined): void {
    const isSame = (model?: Earlier): boolean => model?.id === id && model.project === project;
    if (isSame(this.#models[0])) return;
    // Another pi may have added one.
    this.#models = [{ id, project }, ...this.#read().filter((model) => !isSame(model))].slice(0, MAX_KEPT);
    writeCache(this.#path, { models: this.#models });
  }

  #read(): Earlier[] {
    const { models } = readCache(this.#path);
    return Array.isArray(models) ? models.filter((model) => isModelId(model?.id)) : [];
  }
}

/** A cloud's id or ARN is one too. A project can put any text in its settings, and this one is shown and stored. */
export function isModelId(id: unknown): id is string {
  return typeof id === "string" && /^\w[\w.:/@[\]-]{0,255}$/.test(id);
}
