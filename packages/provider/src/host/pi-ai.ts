// pi resolves this name to its own module on every host, but only for a static import.
import * as ai from "@mariozechner/pi-ai";

export { ai };

export type StreamFunction = (
  model: ai.Model<string>,
  context: ai.Context,
  options?: ai.SimpleStreamOptions,
) => ai.AssistantMessageEventStream;

/** The Anthropic models of pi's own catalog. */
export function anthropicCatalog(): ai.Model<string>[] {
  return ai.getModels("anthropic");
}

/** Lets other extensions reach our models with `completeSimple`, which does not look among pi's providers. */
export function registerStream(api: string, stream: StreamFunction): void {
  ai.registerApiProvider({ api, stream, streamSimple: stream });
}
