import type { MessagesRequest } from "@pi-claude/wire-protocol";
import type { ModelFacts } from "./models.ts";
import { offeredTools } from "./offered-tools.ts";

interface Settings extends MessagesRequest {
  temperature?: number;
  top_p?: number;
  top_k?: number;
  tool_choice?: { type: string; name?: string };
}

/** What is wrong with the request's output cap, thinking, effort, sampling or choice of tool on this model. */
export function settingsProblem(body: MessagesRequest, facts: ModelFacts): string | undefined {
  const checks = [outputCapProblem, thinkingProblem, effortProblem, samplingProblem, choiceProblem];
  return checks.map((check) => check(body, facts)).find(Boolean);
}

function outputCapProblem({ model, max_tokens }: MessagesRequest, { maxOutput }: ModelFacts): string | undefined {
  if (!Number.isInteger(max_tokens) || max_tokens < 1) return "max_tokens: must be a positive integer";
  if (max_tokens <= maxOutput) return undefined;
  return `max_tokens: ${max_tokens} > ${maxOutput}, which is the maximum allowed number of output tokens for ${model}`;
}

function thinkingProblem(body: MessagesRequest, facts: ModelFacts): string | undefined {
  const { thinking, max_tokens, output_config } = body;
  if (!thinking) return undefined;
  if (!facts.thinking.includes(thinking.type))
    return `"thinking.type.${thinking.type}" is not supported for this model.`;
  const effort = output_config?.effort;
  if (thinking.type === "disabled" && facts.thinksAtTopEfforts && (effort === "xhigh" || effort === "max")) {
    return `"thinking.type.disabled" is not supported for this model at effort level '${effort}'.`;
  }
  if (thinking.type !== "enabled") return undefined;
  if (!(thinking.budget_tokens >= 1024)) return "thinking.budget_tokens: must be at least 1024";
  return max_tokens > thinking.budget_tokens ? undefined : "`max_tokens` must be greater than `thinking.budget_tokens`";
}

function effortProblem(body: MessagesRequest, { efforts }: ModelFacts): string | undefined {
  const asked = [body, ...body.messages].flatMap(({ output_config }) => output_config?.effort ?? []);
  const wrong = asked.find((effort) => !efforts.includes(effort));
  if (wrong === undefined) return undefined;
  if (efforts.length === 0) return "This model does not support the effort parameter.";
  return `This model does not support effort level '${wrong}'. Supported levels: ${efforts.join(", ")}.`;
}

/** The values that change nothing are taken on every model, for the sake of old clients. */
function samplingProblem(
  { temperature = 1, top_p = 1, top_k, thinking }: Settings,
  facts: ModelFacts,
): string | undefined {
  if (temperature < 0 || temperature > 1) return "temperature: range: 0..1";
  if (!facts.takesSampling) {
    if (temperature !== 1) return "`temperature` is deprecated for this model.";
    if (top_p < 0.99) return "`top_p` is deprecated for this model.";
    return top_k === undefined ? undefined : "`top_k` is deprecated for this model.";
  }
  if (!thinking || thinking.type === "disabled") return undefined;
  if (temperature !== 1) return "`temperature` may only be set to 1 when thinking is enabled.";
  if (top_p < 0.95) return "`top_p` must be at least 0.95 when thinking is enabled.";
  return top_k === undefined ? undefined : "`top_k` must be unset when thinking is enabled.";
}

function choiceProblem(body: Settings, facts: ModelFacts): string | undefined {
  const { type, name } = body.tool_choice ?? {};
  if (type !== "any" && type !== "tool") return undefined;
  if (!facts.takesForcedTool) return 'tool_choice: type "tool" and "any" are not supported for this model.';
  if (body.thinking?.type === "enabled") return "Thinking may not be enabled when tool_choice forces tool use.";
  const found = offeredTools(body).some((tool) => type === "any" || tool.name === name);
  return found ? undefined : "tool_choice: no such tool is provided";
}
