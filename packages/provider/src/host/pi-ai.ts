// pi has announced the end of pi-ai's compat entry point. This is the one place that reaches what lives there: through
// its successor where the host has one, and else by the old name.
import * as piAi from "@mariozechner/pi-ai";
import { builtinProviders, getBuiltinModels } from "./successors.ts";

export type StreamFunction = (
  model: piAi.Model<string>,
  context: piAi.Context,
  options?: piAi.SimpleStreamOptions,
) => piAi.AssistantMessageEventStream;

/** A provider of our own making, since another extension may have replaced the one that pi has registered. */
function anthropicStream(): StreamFunction {
  let provider: { stream: StreamFunction } | undefined;
  return (...request) => {
    provider ??= builtinProviders?.().find(({ id }) => id === "anthropic") as typeof provider;
    return provider ? provider.stream(...request) : (piAi.streamAnthropic as StreamFunction)(...request);
  };
}

/** pi-ai as the transports take it. */
export const ai = { ...piAi, streamAnthropic: anthropicStream() } as typeof piAi;

/** The Anthropic models of pi's own catalog. */
export function anthropicCatalog(): piAi.Model<string>[] {
  return getBuiltinModels?.("anthropic") ?? piAi.getModels("anthropic");
}

/**
 * Lets other extensions reach our models with `completeSimple`, which does not look among pi's providers. Its
 * successor in `ctx.modelRegistry` does, so without the compat entry point there is nothing to do.
 */
export function registerStream(api: string, stream: StreamFunction): void {
  piAi.registerApiProvider?.({ api, stream, streamSimple: stream });
}
