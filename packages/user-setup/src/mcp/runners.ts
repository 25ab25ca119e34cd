import { isDeepStrictEqual } from "node:util";
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import type { Server } from "./client/server.ts";
import type { Fleet } from "./fleet.ts";
import { HandOver } from "./hand-over.ts";
import type { Launch, McpOptions } from "./types.ts";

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
  async run(launches: Map<string, Launch>, selected: boolean): Promise<void> {
    const options = this.#options;
    const { exposure = "direct" } = options.settings();
    for (const [name, server] of this.ours?.servers ?? []) {
      if (this.needsPi(server)) this.#beyondOurs.set(name, server.launch);
    }
    const forPi = [...launches].filter(
      ([name, launch]) =>
        (exposure !== "direct" || isDeepStrictEqual(this.#beyondOurs.get(name), launch)) && this.pis.possible,
    );
    this.pis.set(new Map(selected ? forPi : []), exposure);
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
