import type { JsonObject } from "../input-schema.ts";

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

export function run(args: JsonObject): Translation {
  return { type: "arguments", arguments: withoutEmpty(args) };
}

export function refuse(reason: string): Translation {
  return { type: "refusal", reason };
}

/** Models sometimes quote a boolean. Anything but a clear "no" counts, so that no request is lost. */
export function isSet(flag: unknown): boolean {
  return flag !== undefined && flag !== false && flag !== "false";
}

/** Models sometimes quote a number. NaN for what is not a number from zero up. */
export function amount(value: unknown): number | undefined {
  if (value === undefined) return undefined;
  const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) && number >= 0 ? number : Number.NaN;
}

/** Whether one argument came in both spellings, with two values. */
export function disagree(first: unknown, second: unknown): boolean {
  return first !== undefined && second !== undefined && first !== second;
}

/** Leaves out the fields that have no value. */
export function withoutEmpty(fields: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined && value !== null));
}
