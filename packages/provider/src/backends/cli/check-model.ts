import { type Inspection, nameOf } from "@pi-claude/cli-transport";
import { ClaudeError, claudeModelOf } from "@pi-claude/wire-protocol";
import { savedModel } from "../../host/host.ts";
import type { Core } from "../../session/settings.ts";
import type { Check } from "../backend.ts";
import { describes } from "./models.ts";

const OTHER = "choose another model with /model";

/** Whether the CLI knows pi's saved model and the selected one. The service keeps a new model from an older CLI. */
export async function checkModels(
  { session, settings }: Core,
  inspectWith: (model: string) => Promise<Inspection>,
): Promise<Check[]> {
  const saved = savedModel(settings.places.agentDir);
  const checks: Check[] = [];
  for (const id of new Set([saved, session.selected])) {
    // A gateway's own name for a model means nothing to any version.
    const model = id && claudeModelOf(settings.config.models[id]?.like ?? id);
    if (!model) continue;
    const cli = await inspectWith(model).catch(ClaudeError.from);
    if (cli instanceof ClaudeError) {
      checks.push({ result: "fix", name: "Model", detail: cli.headline ?? cli.message });
    } else if (cli.models && !cli.models.some((entry) => describes(entry, model))) {
      const [whose, way] =
        id === saved ? ["your saved", 'change "defaultModel" in pi\'s settings.json'] : ["the selected", OTHER];
      const detail = `${nameOf(cli.claude_code_version)} does not know ${model}, ${whose} model, so the service may refuse it.`;
      checks.push({ result: "fix", name: "Model", detail, remedy: `Run "claude update", or ${way}.` });
    }
  }
  return checks;
}
