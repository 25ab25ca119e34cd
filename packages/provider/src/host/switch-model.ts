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
    Object.assign(ctx.model ?? {}, { id: model.id });
  } else {
    if (!(await pi.setModel(model))) return false;
    // pi has put the level from its settings in place of the one that this session was given.
    if (process.argv.includes("--thinking") || !hasOwnLevel(ctx, model)) pi.setThinkingLevel(level);
  }
  register();
  return true;
}

function hasOwnLevel({ cwd }: agent.ExtensionContext, { provider, id }: Model<string>): boolean {
  const settings = agent.SettingsManager.create(cwd, getAgentDir()) as {
    getModelThinkingLevel?(provider: string, id: string): string | undefined;
  };
  return settings.getModelThinkingLevel?.(provider, id) !== undefined;
}
