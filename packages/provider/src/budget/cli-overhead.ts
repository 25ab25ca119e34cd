import type { Config } from "../config/index.ts";

/** The most that CLI 2.1.358 adds to a request's estimate: its notes, its own prompt, and all six built-ins. */
const ADDS = { notes: 120, prompt: 4100, builtins: 5900 };

/** Tokens that the CLI adds after the fit. A call beside the conversation gets neither its prompt nor its tools. */
export function cliOverhead({ systemPrompt, tools }: Config["cli"], aside: boolean): number {
  if (aside) return ADDS.notes;
  return ADDS.notes + (systemPrompt === "pi" ? 0 : ADDS.prompt) + (tools === "claude" ? ADDS.builtins : 0);
}
