import { type DescribedModel, modelTraits } from "@pi-claude/wire-protocol";

/** How the CLI is told which model to ask, and what that model can do. */
export interface CliModel {
  /** For `--model`. */
  name: string;
  /** For the setting `modelOverrides`. It has the CLI treat an alias, an ARN or a deployment as the model behind it. */
  overrides?: Record<string, string>;
  env: Record<string, string>;
  /** False for an id that the CLI may not know, and to which it must give no effort. */
  takesEffort: boolean;
}

/** The CLI's own tables know these models only with their dates. */
const DATED: Readonly<Record<string, string>> = {
  "claude-3-5-haiku": "claude-3-5-haiku-20241022",
  "claude-3-5-sonnet": "claude-3-5-sonnet-20241022",
  "claude-3-7-sonnet": "claude-3-7-sonnet-20250219",
  "claude-haiku-4-5": "claude-haiku-4-5-20251001",
  "claude-sonnet-4-0": "claude-sonnet-4-20250514",
  "claude-sonnet-4-5": "claude-sonnet-4-5-20250929",
  "claude-opus-4-0": "claude-opus-4-20250514",
  "claude-opus-4-1": "claude-opus-4-1-20250805",
  "claude-opus-4-5": "claude-opus-4-5-20251101",
};

/** A `contextWindow` of 0 leaves the window to the id. */
export function cliModel(model: DescribedModel & { contextWindow: number }): CliModel {
  const { id, contextWindow } = model;
  const traits = modelTraits(model);
  // The CLI serves an older model's larger window only under another name.
  const isLarger = contextWindow > traits.cliWindow && traits.cliWindow < 1_000_000 && !id.endsWith("[1m]");
  // That name has it ask for the larger window with every request, which the service may refuse whatever the size.
  const plain = contextWindow > 0 && contextWindow <= 200_000 ? id.replace(/\[1m\]$/, "") : id;
  const name = isLarger && traits.id ? `${id}[1m]` : plain;
  if (traits.id === undefined) {
    // The CLI takes an unknown model for the newest, and would then drop one feature after each refusal.
    const isPlain = traits.thinking === "none";
    return {
      name,
      takesEffort: !isPlain,
      env: isPlain ? { CLAUDE_CODE_MODEL_CAPABILITIES: `${id}=-effort,-mid_conv_system` } : {},
    };
  }
  const known = datedId(traits.id);
  const isRecognised = id.includes(traits.id) || id.includes(known);
  return {
    name,
    env: {},
    takesEffort: isRecognised || traits.efforts.length > 0,
    ...(!isRecognised && { overrides: { [known]: id.replace("[1m]", "") } }),
  };
}

/** The id that the CLI maps to Bedrock's or Vertex's own, and looks up in `modelOverrides`. */
export function datedId(id: string): string {
  return id.replace(/^[\w-]+(?=(?:\[1m\])?$)/, (plain) => (Object.hasOwn(DATED, plain) ? `${DATED[plain]}` : plain));
}
