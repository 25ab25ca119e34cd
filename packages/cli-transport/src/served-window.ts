// An entry point of its own, so that a model list can be built without loading the transport.
import { modelTraits } from "@pi-claude/wire-protocol/models";

/** The window that the CLI serves for a model id, which for some is smaller than the model's own. */
export function servedWindow(modelId: string): number {
  return modelTraits(modelId).cliWindow;
}
