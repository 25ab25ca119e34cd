import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PROVIDER } from "../names.ts";

/** The default model in the user's settings for pi, if it is one of ours. */
export function savedModel(agentDir: string): string | undefined {
  try {
    const { defaultProvider, defaultModel } = JSON.parse(readFileSync(join(agentDir, "settings.json"), "utf8").trim());
    return defaultProvider === PROVIDER && typeof defaultModel === "string" && defaultModel ? defaultModel : undefined;
  } catch {
    return undefined;
  }
}
