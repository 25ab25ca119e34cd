import { join } from "node:path";
import { checkValue } from "./check-value.ts";
import { emptyLayer, type Layer } from "./layer.ts";
import { resolvePath } from "./paths.ts";
import { SETTINGS } from "./settings.ts";

export type Env = Readonly<Record<string, string | undefined>>;

const VARIABLES: ReadonlyMap<string, string> = new Map([
  ["transport", "PI_CLAUDE_TRANSPORT"],
  ["cli.command", "PI_CLAUDE_COMMAND"],
  ["cli.configDir", "PI_CLAUDE_CONFIG_DIR"],
]);

export function environmentLayer(env: Env): Layer {
  const layer = emptyLayer();
  for (const [key, { schema }] of SETTINGS) {
    const source = VARIABLES.get(key);
    const given = source && env[source]?.trim();
    if (!given) continue;
    const checked = checkValue(schema, given);
    if (checked.type === "valid") layer.values.set(key, { value: checked.value, source });
    else layer.blockers.push(`${source} must be ${checked.expected}. Correct it or unset it, and start pi again.`);
  }
  return layer;
}

export function debugLogPath(env: Env, agentDir: string, cwd: string, home: string): string | undefined {
  const given = env.PI_CLAUDE_DEBUG?.trim() ?? "";
  if (/^(?:|0|false|no|off)$/i.test(given)) return undefined;
  return /^(?:1|true|yes|on)$/i.test(given) ? join(agentDir, "claude-debug.log") : resolvePath(given, cwd, home);
}
