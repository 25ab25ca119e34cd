// An entry point of its own, for callers that only build a list of models.
import { modelTraits } from "@pi-claude/wire-protocol/models";

/** The window that the CLI serves for a model id, which for some is smaller than the model's own. */
export function servedWindow(modelId: string): number {
  return modelTraits(modelId).cliWindow;
}
