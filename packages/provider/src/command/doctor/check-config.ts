import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { Config } from "../../config/index.ts";
import { quoteKey } from "../../config/index.ts";
import { findSetting, MODEL_KEY } from "../../config/settings.ts";
import { PROVIDER } from "../../names.ts";
import type { Settings } from "../../session/settings.ts";
import type { Check } from "./check.ts";

const RELOAD = "Correct it, then run /reload.";

export function checkConfig({ loaded }: Settings, ctx: ExtensionContext): Check[] {
  const { config, files, sources, notices, blocked } = loaded;
  const name = "Config";
  const read = files
    .filter(({ found }) => found)
    .map(({ path }) => {
      const keys = Object.keys(sources).filter((key) => sources[key] === path);
      return keys.length > 0 ? `${path}: ${keys.map((key) => describe(key, config)).join(", ")}` : path;
    });
  const strays = Object.keys(config.models).filter((id) => !ctx.modelRegistry.find(PROVIDER, id));
  return [
    { result: blocked ? "note" : "ok", name, detail: read.join("\n") || "No claude.json, so the defaults apply." },
    ...(blocked ? [{ result: "fix" as const, name, detail: blocked }] : []),
    ...notices.map((detail): Check => ({ result: "fix", name, detail, remedy: RELOAD })),
    ...strays.map((id): Check => {
      const detail = `${quoteKey(`models.${id}`)} names no model, so it does nothing.`;
      return { result: "fix", name, detail, remedy: `"pi --list-models ${PROVIDER}" has the ids.` };
    }),
  ];
}

/** With its value only if that is a choice, a flag or a number. */
function describe(key: string, config: Config): string {
  const schema = findSetting(key)?.schema;
  if (!schema || schema.type === "array" || (schema.type === "string" && !schema.enum)) return key;
  const [, id, field] = MODEL_KEY.exec(key) ?? [];
  const path = id && field ? ["models", id, field] : key.split(".");
  return `${key}=${path.reduce<unknown>((value, step) => (value as Record<string, unknown>)[step], config)}`;
}
