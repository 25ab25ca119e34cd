import { isDeepStrictEqual } from "node:util";
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import type { NewerApi } from "../pi-versions.ts";
import type { Rule } from "../settings/permission-rules.ts";
import type { Env } from "../setup.ts";
import type { Server } from "./client/server.ts";
import { isWithheld, SILENCE_MS } from "./config/parse-entry.ts";
import { plainName } from "./config/plugin-servers.ts";
import type { Fleet } from "./fleet.ts";
import { deniedPatterns } from "./guard/match-rules.ts";
import type { Exposure, Launch, McpOptions } from "./types.ts";

/** Gives each server to the client that runs it better: ours, or pi's own. */
export class Runners {
  readonly pis: HandOver;
  /** Loaded with the first server that it gets. */
  ours: Fleet | undefined;
  readonly #options: McpOptions;
  readonly #onChange: () => void;
  /** The servers that ours failed on, with the settings that it tried. */
  readonly #beyondOurs = new Map<string, Launch>();

  constructor(pi: ExtensionAPI, options: McpOptions, onChange: () => void) {
    this.pis = new HandOver(pi, options.env);
    this.#options = options;
    this.#onChange = onChange;
  }

  /** Runs these and no others. pi offers its servers to every model, so it has them only while ours is `selected`. */
  async run(launches: Map<string, Launch>, selected: boolean, rules: Rule[]): Promise<void> {
    const options = this.#options;
    const { exposure = "direct" } = options.settings();
    for (const [name, server] of this.ours?.servers ?? []) {
      if (this.needsPi(server)) this.#beyondOurs.set(name, server.launch);
    }
    const forPi = [...launches].filter(
      ([name, launch]) =>
        (exposure !== "direct" || isDeepStrictEqual(this.#beyondOurs.get(name), launch)) && this.pis.possible,
    );
    this.pis.set(new Map(selected ? forPi : []), exposure, rules);
    const isPis = (name: string): boolean =>
      selected ? this.pis.has(name) : forPi.some(([other]) => other === name) && !this.ours?.servers.has(name);
    const forUs = new Map([...launches].filter(([name]) => !isPis(name)));
    if (forUs.size > 0 && !this.ours) {
      // The client library takes long to load, and most users have no server.
      const importFleet = (): Promise<typeof import("./fleet.ts")> => import("./fleet.ts");
      const { Fleet } = await (options.load?.(importFleet) ?? importFleet());
      this.ours ??= new Fleet(options, this.#onChange);
    }
    if (!options.signal.aborted) await this.ours?.run(forUs);
  }

  /** Whether a server has just failed in ours for a reason that pi's client can deal with. */
  needsPi({ state, launch, tools }: Server): boolean {
    if (state.type !== "failed" || !state.problem.needs || tools.length > 0) return false;
    // pi signs in only to a server that is given no token.
    const headers = launch.endpoint.type === "stdio" ? [] : Object.keys(launch.endpoint.headers);
    if (state.problem.needs === "sign-in" && headers.some((name) => /^authorization$/i.test(name))) return false;
    return ![...this.#beyondOurs.values()].includes(launch) && this.pis.possible;
  }
}

/** The servers that pi's own MCP client runs for us. */
class HandOver {
  readonly #pi: NewerApi;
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

  names(): string[] {
    return [...this.#configs.keys()];
  }

  /** Hands pi these and takes back all others. pi refuses some, such as an `sse` server; `has` then says so. */
  set(launches: Map<string, Launch>, exposure: Exposure, rules: Rule[]): void {
    for (const name of this.#configs.keys()) if (!launches.has(name)) this.takeBack(name);
    for (const [name, launch] of launches) {
      const toolExposure = Object.fromEntries(deniedPatterns(rules, name).map((pattern) => [pattern, "hidden"]));
      const config = {
        ...this.#configOf(launch),
        exposure,
        toolExposure,
        timeout: (launch.timeoutMs ?? SILENCE_MS) / 1000,
      };
      if (isDeepStrictEqual(config, this.#configs.get(name))) continue;
      try {
        this.#pi.registerMcpServer?.(plainName(name), config);
        this.#configs.set(name, config);
      } catch {
        this.takeBack(name);
      }
    }
  }

  takeBack(name: string): void {
    if (this.#configs.delete(name)) this.#pi.unregisterMcpServer?.(plainName(name));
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
