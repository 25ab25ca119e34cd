import { isDeepStrictEqual } from "node:util";
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import type { Env } from "../types.ts";
import { isWithheld, SILENCE_MS } from "./config/parse-entry.ts";
import type { Exposure, Launch } from "./types.ts";

/** What pi 1.10 has and 0.73 lacks. */
interface McpAware {
  registerMcpServer?(name: string, config: object): void;
  unregisterMcpServer?(name: string): void;
}

/** The servers that pi's own MCP client runs for us. */
export class HandOver {
  readonly #pi: ExtensionAPI & McpAware;
  readonly #env: Env;
  readonly #configs = new Map<string, object>();

  constructor(pi: ExtensionAPI, env: Env) {
    this.#pi = pi;
    this.#env = env;
  }

  /** pi's client owns the command `/mcp`, unless it is turned off or an installed extension has replaced it. */
  get possible(): boolean {
    const command = this.#pi.getCommands().find(({ name, source }) => name === "mcp" && source === "extension");
    return this.#pi.registerMcpServer !== undefined && /^(?:builtin:|<)/.test(command?.sourceInfo.path ?? "");
  }

  has(name: string): boolean {
    return this.#configs.has(name);
  }

  /** Hands pi these and takes back all others. pi refuses some, such as an `sse` server; `has` then says so. */
  set(launches: Map<string, Launch>, exposure: Exposure): void {
    for (const name of this.#configs.keys()) if (!launches.has(name)) this.takeBack(name);
    for (const [name, launch] of launches) {
      const config = { ...this.#configOf(launch), exposure, timeout: (launch.timeoutMs ?? SILENCE_MS) / 1000 };
      if (isDeepStrictEqual(config, this.#configs.get(name))) continue;
      try {
        this.#pi.registerMcpServer?.(name, config);
        this.#configs.set(name, config);
      } catch {
        this.takeBack(name);
      }
    }
  }

  takeBack(name: string): void {
    if (this.#configs.delete(name)) this.#pi.unregisterMcpServer?.(name);
  }

  #configOf({ endpoint, cwd, addedEnv }: Launch): object {
    if (endpoint.type !== "stdio") return { ...endpoint, headers: literal(endpoint.headers) };
    // pi passes on its whole environment, so what a server must not get can only be emptied.
    const withheld = Object.keys({ ...this.#env, ...addedEnv }).filter(isWithheld);
    const emptied = Object.fromEntries(withheld.map((name) => [name, ""]));
    return { ...endpoint, cwd, env: literal({ ...addedEnv, ...emptied, ...endpoint.env }) };
  }
}

/** pi would run a value that starts with `!` in a shell, and fill in `$NAME`. */
function literal(values: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, value.replace(/\$|^!/g, "$$$&")]));
}
