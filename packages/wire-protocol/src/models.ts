// An entry point of its own, for callers that need only the models.
import type { Effort } from "./messages.ts";

/** Dollars for a million tokens. `cacheWrite` is the price for five minutes. */
export interface Prices {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface ModelTraits {
  /** The Claude model, such as `claude-haiku-4-5`. Undefined for an id that names none. */
  id: string | undefined;
  name: string;
  /** How thinking is asked for. With `"none"`, a request has no `thinking` field. */
  thinking: "none" | "budget" | "adaptive";
  /** The service refuses to turn thinking off. */
  alwaysThinks: boolean;
  /** The service takes thinking back only after exactly the request that it answered. */
  bindsThinking: boolean;
  takesTemperature: boolean;
  /** It counts about a third more tokens for the same text, and takes larger images. */
  newTokenizer: boolean;
  efforts: Effort[];
  contextWindow: number;
  /** The window that the `claude` program serves, unless `[1m]` follows the id. */
  cliWindow: number;
  maxTokens: number;
  /** A tier replaces the prices for a request with more input than it names. */
  cost: Prices & { tiers?: (Prices & { inputTokensAbove: number })[] };
}

/** The fields of pi's model object that tell of its traits. Only in `compat` does every pi pass on extra fields. */
export interface DescribedModel {
  id: string;
  reasoning?: boolean;
  thinkingLevelMap?: Partial<Record<string, string | null>>;
  contextWindow?: number;
  maxTokens?: number;
  compat?: unknown;
}

type Row = [id: string, maxTokens: number, input: number, output: number, cacheRead: number];

/** Oldest first within each family. The output caps and prices are those of pi's catalogs. */
const TABLE: Row[] = [
  ["claude-3-haiku", 4096, 0.25, 1.25, 0.03],
  ["claude-3-5-haiku", 8192, 0.8, 4, 0.08],
  ["claude-haiku-4-5", 64_000, 1, 5, 0.1],
  ["claude-haiku-5-5", 128_000, 0.1, 0.5, 0.01],
  ["claude-3-sonnet", 4096, 3, 15, 0.3],
  ["claude-3-5-sonnet", 8192, 3, 15, 0.3],
  ["claude-3-7-sonnet", 64_000, 3, 15, 0.3],
  ["claude-sonnet-4-0", 64_000, 3, 15, 0.3],
  ["claude-sonnet-4-5", 64_000, 3, 15, 0.3],
  ["claude-sonnet-4-6", 128_000, 3, 15, 0.3],
  ["claude-sonnet-5", 128_000, 2, 10, 0.2],
  ["claude-sonnet-5-5", 128_000, 2, 10, 0.1],
  ["claude-sonnet-5-6", 128_000, 2, 10, 0.1],
  ["claude-3-opus", 4096, 15, 75, 1.5],
  ["claude-opus-4-0", 32_000, 15, 75, 1.5],
  ["claude-opus-4-1", 32_000, 15, 75, 1.5],
  ["claude-opus-4-5", 64_000, 5, 25, 0.5],
  ["claude-opus-4-6", 128_000, 5, 25, 0.5],
  ["claude-opus-4-7", 128_000, 5, 25, 0.5],
  ["claude-opus-4-8", 128_000, 5, 25, 0.5],
  ["claude-opus-5", 128_000, 5, 25, 0.5],
  ["claude-opus-5-5", 128_000, 4, 20, 0.2],
  ["claude-opus-5-6", 128_000, 4, 20, 0.2],
  ["claude-fable-5", 128_000, 10, 50, 1],
  ["claude-fable-5-1", 128_000, 10, 50, 0.25],
  ["claude-fable-5-2", 128_000, 8, 40, 0.2],
];

const LONG_HAIKU = { inputTokensAbove: 100_000, input: 0.5, output: 2.5, cacheRead: 0.05, cacheWrite: 0.625 };

/** The id of every model in the table, retired ones too. */
export const CLAUDE_MODELS: readonly string[] = TABLE.map(([id]) => id);

/**
 * The Claude model that an id names, however it is spelt: with a date, or as Bedrock, Vertex or a gateway has it.
 * `us.anthropic.claude-haiku-4-5-20251001-v1:0` and `anthropic/claude-haiku-4.5` both give `claude-haiku-4-5`.
 */
export function claudeModelOf(id: string): string | undefined {
  return parseId(id)?.id;
}

/** What pi's model object states comes first. The rest follows from `compat.like`, or else from the id. */
export function modelTraits(model: string | DescribedModel): ModelTraits {
  if (typeof model === "string") return traitsOfId(model);
  const { like, forceAdaptiveThinking, supportsTemperature } = (model.compat ?? {}) as Compat;
  const named = traitsOfId(like ?? model.id);
  const isAdaptive = forceAdaptiveThinking ?? named.thinking === "adaptive";
  const thinks = model.reasoning ?? (isAdaptive || named.thinking !== "none");
  return {
    ...named,
    thinking: thinks ? (isAdaptive ? "adaptive" : "budget") : "none",
    alwaysThinks: thinks && (model.thinkingLevelMap?.off === null || named.alwaysThinks),
    takesTemperature: supportsTemperature ?? named.takesTemperature,
    contextWindow: model.contextWindow ?? named.contextWindow,
    maxTokens: model.maxTokens ?? named.maxTokens,
  };
}

/** A model for pi's `registerProvider`, with the traits of the one that `like` names. */
export function piModelFor(id: string, like: string = id): PiModelEntry {
  const traits = traitsOfId(like);
  const { thinking, efforts, cost, contextWindow, maxTokens } = traits;
  const extraLevels = efforts.filter((effort) => effort === "xhigh" || effort === "max");
  return {
    id,
    name: id === traits.id ? traits.name : id,
    reasoning: thinking !== "none",
    thinkingLevelMap: {
      ...Object.fromEntries(extraLevels.map((level) => [level, level])),
      ...(traits.alwaysThinks && { off: null }),
    },
    input: ["text", "image"],
    cost,
    contextWindow,
    maxTokens,
    compat: { like, forceAdaptiveThinking: thinking === "adaptive", supportsTemperature: traits.takesTemperature },
  };
}

export interface PiModelEntry extends Required<DescribedModel>, Pick<ModelTraits, "name" | "cost"> {
  input: ("text" | "image")[];
  compat: object;
}

interface Compat {
  like?: string;
  forceAdaptiveThinking?: boolean;
  supportsTemperature?: boolean;
}

function traitsOfId(given: string): ModelTraits {
  const model = parseId(given);
  if (!model) return safeTraits(given);
  const { id, name, family, version } = model;
  // A version that the table lacks gets the cap and prices of the one before it. Mythos has those of Fable.
  const relatives = TABLE.filter(([other]) => other.includes(family === "mythos" ? "fable" : family));
  const row = relatives.findLast(([other]) => (parseId(other)?.version ?? 0) <= version) ?? relatives[0];
  const [rowId, maxTokens, input, output, cacheRead] = row as Row;
  const highest: Effort[] = version >= 407 ? ["xhigh", "max"] : ["max"];
  return {
    id,
    name,
    thinking: version >= 406 ? "adaptive" : version >= 307 ? "budget" : "none",
    alwaysThinks: family === "fable" || family === "mythos" || (version >= 505 && family !== "haiku"),
    bindsThinking: version >= 501,
    takesTemperature: version < 407,
    newTokenizer: version >= 407,
    efforts: version >= 406 ? ["low", "medium", "high", ...highest] : [],
    contextWindow: version >= 406 ? 1_000_000 : 200_000,
    cliWindow: version >= 407 || given.endsWith("[1m]") ? 1_000_000 : 200_000,
    maxTokens,
    cost: {
      input,
      output,
      cacheRead,
      cacheWrite: input * 1.25,
      ...(rowId === "claude-haiku-5-5" && { tiers: [LONG_HAIKU] }),
    },
  };
}

/** A request within these is one that every model since Claude 4 accepts. */
function safeTraits(id: string): ModelTraits {
  return {
    id: undefined,
    name: id,
    thinking: "none",
    alwaysThinks: false,
    bindsThinking: true,
    takesTemperature: false,
    newTokenizer: true,
    efforts: [],
    contextWindow: 200_000,
    cliWindow: id.endsWith("[1m]") ? 1_000_000 : 200_000,
    maxTokens: 32_000,
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
  };
}

const FAMILY = "(?<family>opus|sonnet|haiku|fable|mythos)";
/** A date, or a size such as `1m`, is no minor version. */
const VERSION = String.raw`(?<major>[3-9])(?:[-_.](?<minor>\d\d?))?(?![\da-z])`;
const VERSION_FIRST = new RegExp(`claude[-_. ]?${VERSION}[-_. ]${FAMILY}`);
const FAMILY_FIRST = new RegExp(`(?<![a-z])${FAMILY}[-_. ]?${VERSION}`);

/** `version` is 100 times the major number plus the minor one, so that 4.10 comes after 4.8. */
function parseId(given: string): { id: string; name: string; family: string; version: number } | undefined {
  const text = given.toLowerCase();
  const groups = (VERSION_FIRST.exec(text) ?? FAMILY_FIRST.exec(text))?.groups;
  if (!groups?.family) return undefined;
  const [family, major, minor] = [groups.family, Number(groups.major), Number(groups.minor ?? 0)];
  const numbers = minor > 0 || major === 4 ? `${major}-${minor}` : `${major}`;
  return {
    id: major === 3 ? `claude-${numbers}-${family}` : `claude-${family}-${numbers}`,
    name: `Claude ${family.charAt(0).toUpperCase()}${family.slice(1)} ${minor > 0 ? `${major}.${minor}` : major}`,
    family,
    version: major * 100 + minor,
  };
}
