import type { MessagesRequest } from "@pi-claude/wire-protocol";
import type { ModelFacts } from "./models.ts";

/** What is wrong with the request's output cap, thinking or effort on this model. */
export function settingsProblem(body: MessagesRequest, facts: ModelFacts): string | undefined {
  // pi takes this answer to mean that the server keeps no threads, and sends whole requests from then on.
  if ("thread" in body) return "thread: Extra inputs are not permitted";
  return outputCapProblem(body, facts) ?? thinkingProblem(body, facts) ?? effortProblem(body, facts);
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
