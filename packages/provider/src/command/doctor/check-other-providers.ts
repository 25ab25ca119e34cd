import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { PROVIDER } from "../../names.ts";
import type { Check } from "./check.ts";

/** pi's own provider has the same model names as ours. With a key or a login, it can take a request meant for us. */
export function checkOtherProviders({ model, modelRegistry }: ExtensionContext, isNewHost: boolean): Check[] {
  const checks: Check[] = [];
  const twin = modelRegistry
    .getAvailable()
    .find(({ provider, id }) => provider === "anthropic" && modelRegistry.find(PROVIDER, id));
  if (twin) {
    const id = model && modelRegistry.find("anthropic", model.id) ? model.id : twin.id;
    const effect = isNewHost ? "is refused as ambiguous" : "goes to that provider, and is billed to its key";
    checks.push({
      result: "note",
      name: "Anthropic key",
      detail:
        `pi has its own key or login for provider "anthropic". So "--model ${id}" ${effect}. ` +
        "With no saved default, pi starts on that provider and its key pays.",
      remedy: `Write "--model ${PROVIDER}/${id}", and set "defaultProvider" and "defaultModel" in pi's settings.json.`,
    });
  }
  if (model && model.provider !== PROVIDER) {
    // A provider that the user has added can have any name.
    const whose = model.provider === "anthropic" ? 'provider "anthropic"' : "another provider";
    const detail = `A model of ${whose} is selected, so pi's own sign-in for it pays, not the one above.`;
    checks.push({ result: "note", name: "Model", detail, remedy: `Choose one of "${PROVIDER}" with /model.` });
  }
  return checks;
}
