/**
 * What the service takes on each model, from Anthropic's documentation.
 * This table shares no code with the product, so that a mistake in the product's own table fails a test.
 */

export interface ModelFacts {
  contextWindow: number;
  maxOutput: number;
  /** The values of `thinking.type` that it takes. */
  thinking: readonly string[];
  efforts: readonly string[];
  /** The price of a cached token, as a share of an uncached one. */
  readPrice: number;
  /** The output cap counts against the window. Later models stop when the reply reaches the window. */
  reservesOutput?: boolean;
  takesSystemMessages?: boolean;
  /** `temperature`, `top_p` and `top_k`. */
  takesSampling: boolean;
  takesForcedTool: boolean;
  takesStrictTools?: boolean;
  /** A strict schema may hold nothing but JSON Schema, so not OpenAPI's `nullable`. */
  refusesForeignKeywords?: boolean;
  bindsThinkingToPrefix?: boolean;
  /** Thinking can be off only at `high` effort or less. */
  thinksAtTopEfforts?: boolean;
}

/** Further ids that a server takes, each with the id of the model behind it. */
export type Aliases = Record<string, string>;

const V3: ModelFacts = {
  contextWindow: 200_000,
  maxOutput: 4096,
  thinking: ["disabled"],
  efforts: [],
  readPrice: 0.1,
  reservesOutput: true,
  takesSampling: true,
  takesForcedTool: true,
};
const V4: ModelFacts = { ...V3, maxOutput: 64_000, thinking: ["enabled", "disabled"] };
const V4_5: ModelFacts = { ...V4, reservesOutput: false, takesStrictTools: true };
const V4_6: ModelFacts = {
  ...V4_5,
  contextWindow: 1_000_000,
  maxOutput: 128_000,
  thinking: ["adaptive", "enabled", "disabled"],
  efforts: ["low", "medium", "high", "max"],
};
const V4_7: ModelFacts = {
  ...V4_6,
  thinking: ["adaptive", "disabled"],
  efforts: ["low", "medium", "high", "xhigh", "max"],
  takesSampling: false,
};
const V4_8: ModelFacts = { ...V4_7, takesSystemMessages: true };
const V5_1: ModelFacts = { ...V4_8, thinking: ["adaptive"], bindsThinkingToPrefix: true, takesForcedTool: false };
const OPUS_5_5: ModelFacts = { ...V5_1, readPrice: 0.05 };
const SONNET_5_5: ModelFacts = { ...OPUS_5_5, thinking: ["adaptive", "between_tools"] };

const TABLE: [ids: string, facts: ModelFacts][] = [
  ["3-haiku-20240307 3-opus-20240229 3-sonnet-20240229", V3],
  ["3-5-haiku-20241022 3-5-haiku-latest 3-5-sonnet-20240620 3-5-sonnet-20241022", { ...V3, maxOutput: 8192 }],
  ["3-7-sonnet-20250219 sonnet-4-0 sonnet-4-20250514", V4],
  ["opus-4-0 opus-4-20250514 opus-4-1 opus-4-1-20250805", { ...V4, maxOutput: 32_000 }],
  ["haiku-4-5 haiku-4-5-20251001 sonnet-4-5 sonnet-4-5-20250929", V4_5],
  ["opus-4-5 opus-4-5-20251101", { ...V4_5, efforts: ["low", "medium", "high"] }],
  ["opus-4-6 sonnet-4-6", V4_6],
  ["opus-4-7", V4_7],
  ["opus-4-8 sonnet-5", V4_8],
  ["opus-5", { ...V4_8, thinksAtTopEfforts: true }],
  ["fable-5", { ...V4_8, thinking: ["adaptive"] }],
  ["fable-5-1 fable-5-2", { ...V5_1, readPrice: 0.025 }],
  ["opus-5-5", OPUS_5_5],
  ["sonnet-5-5", SONNET_5_5],
  ["haiku-5-5", { ...V5_1, thinking: ["adaptive", "disabled"], thinksAtTopEfforts: true, takesForcedTool: true }],
  ["opus-5-6", { ...OPUS_5_5, refusesForeignKeywords: true }],
  ["sonnet-5-6", { ...SONNET_5_5, refusesForeignKeywords: true }],
];

const FACTS = new Map(TABLE.flatMap(([ids, facts]) => ids.split(" ").map((id) => [`claude-${id}`, facts])));

/** `undefined` for an id that the server does not know. */
export function modelFacts(id: string, aliases: Aliases = {}): ModelFacts | undefined {
  return FACTS.get(aliases[id] ?? id);
}
