import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { getAgentDir, PROVIDER } from "./host.ts";

interface Choices {
  headers?: Record<string, string>;
  compat?: object;
}

type ProviderEntry = Choices & { modelOverrides?: Record<string, Choices | null> };

/**
 * Reads what pi's `models.json` says of this provider, and returns a function that lays it over a registration. When
 * an extension registers models, pi drops the provider's `compat`, and pi 0.73 drops the headers and each model's
 * `compat` too. pi still resolves the variables and commands in a header, and reports a file that is not valid.
 */
export function readModelsJson(): <M extends { id: string; compat?: object }>(
  models: M[],
) => { headers?: Record<string, string>; models: M[] } {
  const { headers, compat, modelOverrides } = readEntry() ?? {};
  return (models) => ({
    headers: textValues(headers),
    models: models.map((model) => {
      const own = modelOverrides?.[model.id];
      if (!compat && !own) return model;
      return { ...model, headers: textValues(own?.headers), compat: { ...model.compat, ...compat, ...own?.compat } };
    }),
  });
}

function readEntry(): ProviderEntry | undefined {
  try {
    return parse(readFileSync(join(getAgentDir(), "models.json"), "utf8"))?.providers?.[PROVIDER];
  } catch {
    return undefined;
  }
}

function textValues(headers: Choices["headers"]): Choices["headers"] {
  return headers && Object.fromEntries(Object.entries(headers).filter(([, value]) => typeof value === "string"));
}
