import { isDeepStrictEqual } from "node:util";
import type { ExtensionAPI, ToolDefinition } from "@mariozechner/pi-coding-agent";

/** Keeps our part of pi's active tools current: last in the list and sorted, however the servers raced. */
export class ToolShelf {
  readonly #pi: ExtensionAPI;
  /** pi cannot forget a tool, so a withdrawn one stays here and is kept inactive. */
  readonly #registered = new Map<string, ToolDefinition>();
  /** Made inactive by someone else, such as a read-only mode. */
  readonly #declined = new Set<string>();
  #offered: string[] = [];

  constructor(pi: ExtensionAPI) {
    this.#pi = pi;
  }

  offer(tools: ToolDefinition[]): void {
    if (tools.length === 0 && this.#registered.size === 0) return;
    const pi = this.#pi;
    const active = pi.getActiveTools();
    for (const name of this.#offered) this.#declined.add(name);
    for (const name of active) this.#declined.delete(name);

    const foreign = new Set(pi.getAllTools().flatMap(({ name }) => (this.#registered.has(name) ? [] : name)));
    const own = tools.filter(({ name }) => !foreign.has(name));
    for (const tool of own) {
      if (this.#registered.get(tool.name) === tool) continue;
      this.#registered.set(tool.name, tool);
      pi.registerTool(tool);
    }
    this.#offered = own.flatMap(({ name }) => (this.#declined.has(name) ? [] : name)).sort();
    const wanted = [...active.filter((name) => !this.#registered.has(name)), ...this.#offered];
    if (isDeepStrictEqual(wanted, pi.getActiveTools())) return;
    pi.setActiveTools(wanted);
    // pi may leave a tool that is already active where it is. Taken out and put back, it goes to the end.
    const misplaced = pi.getActiveTools().findIndex((name, index) => name !== wanted[index]);
    if (misplaced < 0) return;
    pi.setActiveTools(wanted.filter((name, index) => index < misplaced || !this.#registered.has(name)));
    pi.setActiveTools(wanted);
  }

  /** For when pi has put back the active tools of another branch, which is nobody's choice against ours. */
  forgetOffer(): void {
    this.#offered = [];
  }
}
