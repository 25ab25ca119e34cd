import { setImmediate } from "node:timers/promises";
import type { Model } from "@mariozechner/pi-ai";
import * as agent from "@mariozechner/pi-coding-agent";
import { getAgentDir, IS_OLD_PI } from "./host.ts";

export type Level = ReturnType<agent.ExtensionAPI["getThinkingLevel"]>;

/**
 * Moves the session to another of our models, and leaves pi's saved default as it is. `register` must register the
 * provider again. Returns false if pi refuses, as it does while the provider is signed out.
 */
export async function switchModel(
  pi: agent.ExtensionAPI,
  ctx: agent.ExtensionContext,
  { model, level }: { model: Model<string>; level: Level },
  register: () => void,
): Promise<boolean> {
  if (IS_OLD_PI) {
    // Its `setModel` always saves the model as the user's default. But a registration has it look up the id again.
    const old = ctx.model ?? model;
    const { id } = old;
    old.id = model.id;
    register();
    // It may also be among the models that pi cycles through.
    old.id = id;
    await setLevelUnsaved(pi, ctx, level);
    return true;
  }
  if (!(await pi.setModel(model))) return false;
  // pi has put the level from its settings in place of the one that this session was given.
  if (process.argv.includes("--thinking") || !hasOwnLevel(ctx, model)) pi.setThinkingLevel(level);
  register();
  return true;
}

/** Grows whenever a model is selected. pi sends no event if that is the model which the session has already. */
export function countChoices({ sessionManager }: agent.ExtensionContext): number {
  return sessionManager.getEntries().filter(({ type }) => type === "model_change").length;
}

/** pi 0.73 goes on cycling through a model that has left the list, unless its provider has no key. */
export function dropFromCycle(model: Model<string>): void {
  if (IS_OLD_PI) model.provider = "unavailable";
}

/** pi 0.73 lowers the level to one that the model has, and saves any change as the user's default. */
async function setLevelUnsaved(pi: agent.ExtensionAPI, { cwd }: agent.ExtensionContext, level: Level): Promise<void> {
  const settings = agent.SettingsManager.create(cwd, getAgentDir());
  const saved = settings.getGlobalSettings().defaultThinkingLevel;
  const before = pi.getThinkingLevel();
  pi.setThinkingLevel(level);
  if (pi.getThinkingLevel() === before) return;
  // By then pi has written its settings. If there was no level in them, this removes the key.
  await setImmediate();
  settings.setDefaultThinkingLevel(saved as Level);
  await settings.flush();
}

function hasOwnLevel({ cwd }: agent.ExtensionContext, { provider, id }: Model<string>): boolean {
  const settings = agent.SettingsManager.create(cwd, getAgentDir()) as {
    getModelThinkingLevel?(provider: string, id: string): string | undefined;
  };
  return settings.getModelThinkingLevel?.(provider, id) !== undefined;
}
