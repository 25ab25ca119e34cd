import type { JsonObject } from "../json.ts";

export type Translation = { type: "arguments"; arguments: JsonObject } | { type: "refusal"; reason: string };

/**
 * How the model came to use Claude's arguments: we offered Claude's tool, it called that tool by habit, or it called
 * pi's tool. Only in the first case was it told of Claude's defaults.
 */
export type Origin = "offered" | "habit" | "pi-name";

/** One of Claude's tools and its counterpart in pi. */
export interface Builtin {
  claudeName: string;
  piName: string;
  /** The JSON type of each parameter of pi's tool. */
  piParameters: Readonly<Record<string, string>>;
  /** The arguments that only Claude's tool has. */
  claudeKeys: readonly string[];
  /** What Claude's description of its tool gets wrong when pi runs it, in words for the model. */
  correction: string;
  /** `input` may mix both spellings. What is missing from it is left for pi's validation to report. */
  toPi(input: JsonObject, origin: Origin): Translation;
  /** Undefined when Claude's tool has no exact equal. `args` has only pi's parameters, with the right types. */
  toClaude(args: JsonObject): JsonObject | undefined;
}
