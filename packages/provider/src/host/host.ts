import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Tool } from "@mariozechner/pi-ai";
// pi resolves this name to its own module on every host, but only for a static import.
import * as agent from "@mariozechner/pi-coding-agent";
import { ai } from "./pi-ai.ts";

/** Also the id of its api: pi 0.73 keeps one stream function for each api, for all providers. */
export const PROVIDER = "claude";

/** What pi 0.73 lacks. */
export const newerAi = ai as {
  getCurrentSystemPrompt?(messages: unknown[]): string;
  getCurrentTools?(messages: unknown[]): Tool[];
};
const newerAgent = agent as unknown as {
  hasTrustRequiringProjectResources(cwd: string): boolean;
  ProjectTrustStore: new (agentDir: string) => { get(cwd: string): boolean | null };
};

export const HOST_VERSION: string = agent.VERSION;

/** Whether this is pi 0.73. Only this folder may ask. */
export const IS_OLD_PI: boolean = newerAi.getCurrentTools === undefined;

/** A key that pi takes for missing. pi 0.73 has no such form, and its `/login` goes by the stored login alone. */
export const ABSENT_API_KEY: string | undefined = IS_OLD_PI ? undefined : "$PI_CLAUDE_SIGNED_OUT";

/** What becomes of a `--model` id that both we and pi's own Anthropic provider offer. */
export const SHARED_ID_OUTCOME: string = IS_OLD_PI
  ? "goes to that provider, and is billed to its key"
  : "is refused as ambiguous";

export const { getAgentDir, parseFrontmatter } = agent;

export function contextFiles(cwd: string): { path: string; content: string }[] {
  return agent.loadProjectContextFiles({ cwd, agentDir: getAgentDir() });
}

/** The default model in the user's settings for pi, if it is one of ours. */
export function savedModel(agentDir: string): string | undefined {
  try {
    const { defaultProvider, defaultModel } = JSON.parse(readFileSync(join(agentDir, "settings.json"), "utf8").trim());
    return defaultProvider === PROVIDER && typeof defaultModel === "string" && defaultModel ? defaultModel : undefined;
  } catch {
    return undefined;
  }
}

/** Whether pi has turned this project's own settings down. */
export function isDistrusted(ctx: agent.ExtensionContext & { isProjectTrusted?(): boolean }): boolean {
  return ctx.isProjectTrusted?.() === false;
}

/** Whether pi would load skills that this project kept in `.pi`. pi 0.73 loads any project's. */
export function trustsProject(ctx: agent.ExtensionContext & { isProjectTrusted?(): boolean }): boolean {
  if (!ctx.isProjectTrusted) return true;
  if (!ctx.isProjectTrusted()) return false;
  // pi calls a project trusted, without asking anyone, when it has none of the files that pi protects.
  if (newerAgent.hasTrustRequiringProjectResources(ctx.cwd)) return true;
  if (process.argv.includes("--approve") || process.argv.includes("-a")) return true;
  const settings = agent.SettingsManager.create(ctx.cwd, getAgentDir()) as { getDefaultProjectTrust?(): string };
  return (
    new newerAgent.ProjectTrustStore(getAgentDir()).get(ctx.cwd) ?? settings.getDefaultProjectTrust?.() === "always"
  );
}
