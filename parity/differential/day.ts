import { type Host, OLD_HOST } from "@pi-claude/testbed";
import { Dice } from "./dice.ts";

/** A random day of work with pi. It follows from its seed alone, so both providers are given the same one. */
export interface Day {
  bytesPerToken: number;
  /** What long texts are filled with. pi counts characters, so Japanese misleads it. */
  filler: string;
  compacts: boolean;
  /** The share of each model's window that the server really takes. */
  served: number;
  /** A gateway's limit on the bytes of a request. */
  maxBytes: number | undefined;
  turns: Turn[];
}

export interface Turn {
  /** What the user does before the prompt. */
  before: "nothing" | "reload" | "restart" | "branch" | "branchWithSummary" | "compact" | "editInstructions";
  model: string;
  level: string;
  /** Which of the extension's further tools are active. */
  tools: string[];
  /** All sizes are in tokens. */
  prompt: number;
  /** An extension's message, which follows the prompt. */
  note: number | undefined;
  firstSummaryFails: boolean;
  /** One for each reply. All but the last call tools. */
  steps: Step[];
}

export interface Step {
  /** The server's answer to the first request for this step. */
  fault: "none" | "overloaded" | "rateLimited" | "tooLarge" | "tooLong" | "brokenStream";
  user: "waits" | "steers" | "abortsReply" | "abortsTool";
  says: number;
  results: { tokens: number; image: boolean }[];
}

/** Most are smaller than the models' own, which makes a day cheap. pi keeps 20,000 tokens and reserves 16,384. */
export const WINDOWS = {
  "claude-haiku-4-5": 64_000,
  "claude-sonnet-4-6": 90_000,
  "claude-opus-4-7": 200_000,
  "claude-opus-5-5": 64_000,
};

export const FURTHER_TOOLS = ["lookup", "survey"];

const FILLERS = { "all work and no play ": 4, "今日は朝から雨が降っています。": 1 };

export function modelsOf(host: Host): string[] {
  return Object.keys(WINDOWS).filter((id) => host !== OLD_HOST || id !== "claude-opus-5-5");
}

export function planDay(seed: number, models: string[], turnCount: number): Day {
  const dice = new Dice(seed);
  const pickModel = () => dice.pick(Object.fromEntries(models.map((id) => [id, WINDOWS[id] < 100_000 ? 3 : 1])));
  let [model, level, tools] = [pickModel(), "medium", []];

  /** Mostly small, sometimes a good part of the window, and now and then near or over the whole of it. */
  const size = (weights) => {
    const [from, to] = { small: [0, 0.01], medium: [0.02, 0.2], large: [0.2, 0.7], huge: [0.7, 1.3] }[
      dice.pick(weights)
    ];
    return 20 + Math.round(WINDOWS[model] * dice.between(from, to));
  };

  const step = (isLast: boolean): Step => ({
    fault: dice.pick({ none: 60, overloaded: 2, rateLimited: 1, tooLarge: 2, tooLong: 1, brokenStream: 1 }),
    user: dice.pick({ waits: 30, steers: isLast ? 0 : 4, abortsReply: 1, abortsTool: isLast ? 0 : 1 }),
    says: size({ small: 12, medium: 1 }),
    results: Array.from({ length: isLast ? 0 : Number(dice.pick({ 1: 5, 2: 1, 3: 1 })) }, () => ({
      tokens: size({ small: 30, medium: 40, large: 3, huge: 1 }),
      image: dice.chance(0.1),
    })),
  });

  const turn = (): Turn => {
    if (dice.chance(0.12)) model = pickModel();
    if (dice.chance(0.12)) level = dice.pick({ off: 1, low: 1, medium: 1, high: 1 });
    if (dice.chance(0.15)) tools = FURTHER_TOOLS.filter(() => dice.chance(0.5));
    const length = Number(dice.pick({ 1: 10, 2: 4, 3: 3, 5: 2, 12: 1 }));
    const before = dice.pick({
      nothing: 26,
      reload: 2,
      restart: 1,
      branch: 2,
      branchWithSummary: 1,
      compact: 1,
      editInstructions: 2,
    });
    return {
      before,
      model,
      level,
      tools,
      prompt: size({ small: 12, medium: 4, large: 3, huge: 1 }),
      note: dice.chance(0.2) ? size({ small: 8, medium: 1 }) : undefined,
      firstSummaryFails: dice.chance(0.05),
      steps: Array.from({ length }, (_, at) => step(at === length - 1)),
    };
  };

  return {
    bytesPerToken: Math.round(dice.between(21, 45)) / 10,
    filler: dice.pick(FILLERS),
    compacts: dice.chance(0.8),
    served: dice.chance(0.15) ? 0.75 : 1,
    maxBytes: dice.chance(0.1) ? Math.round(dice.between(130_000, 250_000)) : undefined,
    turns: Array.from({ length: turnCount }, turn),
  };
}
