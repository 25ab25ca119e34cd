import type { ExtensionAPI, ExtensionContext, ToolCallEvent, ToolCallEventResult } from "@mariozechner/pi-coding-agent";
import { fieldsOf } from "../../files/json.ts";
import { withholdFromRequests } from "../../pi-versions.ts";
import { enforce, strictest, type Verdict } from "../../verdict.ts";
import type { ServerTool } from "../client/list-tools.ts";
import type { Server } from "../client/server.ts";
import type { Catalog, Reading } from "../config/catalog.ts";
import { STATE_FILE } from "../config/find-servers.ts";
import { plainName } from "../config/plugin-servers.ts";
import { toolName } from "../tools/define-tool.ts";
import type { McpOptions } from "../types.ts";
import { type AdapterCall, guardAdapter } from "./adapter.ts";
import { judgeResourceCall, judgeServer, judgeToolCall } from "./judge-call.ts";
import { claudeName, deniedPatterns, inPisSpelling, type McpTool } from "./match-rules.ts";
import { type BoundServer, hideTools, PI_RESOURCE_TOOLS, toolsBehind, waitForServers } from "./pi-tools.ts";

/** Makes Claude Code's rules bind the tools of its MCP servers, whichever client runs them. */
export class ToolGuard {
  readonly #pi: ExtensionAPI;
  readonly #options: McpOptions;
  readonly #catalog: Catalog;
  readonly #handedOver: () => string[];
  /** Every tool that our client has had, by its name in pi, which cannot forget one. */
  readonly #ours = new Map<string, McpTool & { needsPerson?: boolean }>();
  /** The tools that requests have offered. */
  readonly #seen = new Set<string>();
  /** Whether each tool is denied, by the latest reading. Every request asks this about every tool. */
  readonly #denials = new Map<string, boolean>();
  #reading: Reading | undefined;
  #withheld: string[] | undefined;
  #guardsAdapter = false;

  constructor(pi: ExtensionAPI, options: McpOptions, catalog: Catalog, handedOver: () => string[]) {
    this.#pi = pi;
    this.#options = options;
    this.#catalog = catalog;
    this.#handedOver = handedOver;
  }

  /** Takes up the rules as they are now. */
  async refresh(): Promise<Reading> {
    const reading = await this.#catalog.current();
    if (reading !== this.#reading) this.#denials.clear();
    this.#reading = reading;
    return reading;
  }

  /** Takes note of a tool of our client's, and says whether it may be offered. */
  admit(server: string, { name: tool, needsPerson }: ServerTool): boolean {
    const name = toolName(server, tool);
    this.#ours.set(name, { server, tool, needsPerson, isResources: tool === "resources" });
    return !this.#isDenied(name);
  }

  /** Hides the denied tools of pi's client, and returns their names. */
  async hideInPi(): Promise<string[]> {
    await this.refresh();
    if (this.#options.signal.aborted) return [];
    const denied = this.#pi.getAllTools().filter(({ name }) => !this.#ours.has(name) && this.#isDenied(name));
    hideTools(this.#pi, denied);
    return denied.map(({ name }) => name);
  }

  /**
   * pi gets a server's tools at any time, even between our last look and its list for a request. That list stays in the
   * conversation, also after a reload. A tool that the model has already seen is left in it, which keeps the cache.
   */
  async beforeRequest(): Promise<void> {
    const denied = await this.hideInPi();
    if (this.#options.signal.aborted) return;
    if (!this.#withheld) withholdFromRequests(this.#pi, () => this.#withheld ?? []);
    this.#withheld = denied.filter((name) => !this.#seen.has(name));
    for (const name of this.#pi.getActiveTools()) this.#seen.add(name);
  }

  /** For a tool that shows the model other tools, and would wait for servers that are starting. */
  async beforeLookUp({ signal }: ExtensionContext): Promise<void> {
    const reading = await this.refresh();
    await waitForServers(this.#pi, signal, (prefix) => this.#mayDeny(prefix, reading));
    await this.hideInPi();
  }

  /** How many tools the rules hide, of the server that Claude Code knows by this name. */
  hiddenOf(server: string, running: Server | undefined): number {
    const names = running
      ? running.tools.map(({ name }) => toolName(server, name))
      : this.#pi.getAllTools().flatMap(({ name }) => (this.#ours.has(name) ? [] : name));
    return names.filter((name) => this.#toolsOf(name).some((tool) => tool.server === server) && this.#isDenied(name))
      .length;
  }

  claudeName(name: string): string | undefined {
    const [found] = this.#toolsOf(name);
    return found && claudeName(found.server, found.tool);
  }

  async beforeCall(event: ToolCallEvent, ctx: ExtensionContext): Promise<ToolCallEventResult | undefined> {
    const verdict = this.#judge(await this.refresh(), event);
    const asksByItself = ctx.hasUI && this.#ours.get(event.toolName)?.needsPerson;
    return verdict?.type === "ask" && asksByItself ? undefined : enforce(verdict, event, ctx);
  }

  /** The adapter wants an answer at once, so the rules are read before any tool that may be its own. */
  async beforeAdapter(ctx: ExtensionContext): Promise<void> {
    await this.refresh();
    if (!this.#guardsAdapter) guardAdapter(this.#pi, ctx, this.#options.signal, (call) => this.#judgeInAdapter(call));
    this.#guardsAdapter = true;
  }

  #isDenied(name: string): boolean {
    const reading = this.#reading;
    if (!reading) return false;
    return this.#toolsOf(name).some((tool) => {
      const key = `${tool.server} ${name}`;
      const isDenied = this.#denials.get(key) ?? judgeToolCall(reading, tool)?.type === "deny";
      this.#denials.set(key, isDenied);
      return isDenied;
    });
  }

  #judge(reading: Reading, { toolName, input }: ToolCallEvent): Verdict | undefined {
    const use = PI_RESOURCE_TOOLS.get(toolName);
    if (!use) return strictest(this.#toolsOf(toolName).map((tool) => judgeToolCall(reading, tool, input)));
    const { server, uri } = fieldsOf(input);
    return strictest(this.#namesOf(String(server ?? "")).map((name) => judgeResourceCall(reading, use, name, uri)));
  }

  #judgeInAdapter({ serverName, originalToolName: tool, args, origin }: AdapterCall): Verdict | undefined {
    const reading = this.#reading;
    if (!reading) return undefined;
    return strictest(
      this.#namesOf(serverName).flatMap((server) => [
        judgeToolCall(reading, { server, tool }, args),
        origin === "resource" ? judgeResourceCall(reading, "read", server) : undefined,
      ]),
    );
  }

  /** Claude Code's names for a server of pi's, if its rules bind it. No name stands for all of pi's servers. */
  #namesOf(server: string): string[] {
    const isMeant = ({ nameInPi }: BoundServer): boolean =>
      !server || inPisSpelling(server) === inPisSpelling(nameInPi);
    const names = this.#boundInPi()
      .filter(isMeant)
      .map(({ name }) => name);
    return this.#bindsAll ? [...names, server] : names;
  }

  #toolsOf(name: string): McpTool[] {
    const own = this.#ours.get(name);
    return own ? [own] : toolsBehind(this.#pi, name, this.#boundInPi(), this.#bindsAll);
  }

  #mayDeny(prefix: string, reading: Reading): boolean {
    return this.#toolsOf(prefix).some(
      ({ server }) => judgeServer(reading, server)?.type === "deny" || deniedPatterns(reading.rules, server).length > 0,
    );
  }

  #boundInPi(): BoundServer[] {
    const twins = this.#options.settings().strictMcpConfig ? [] : (this.#reading?.twins ?? []);
    return [...this.#handedOver().map((name) => ({ name, nameInPi: plainName(name) })), ...twins];
  }

  /** Without `.claude.json`, any server of pi's may be Claude Code's too. */
  get #bindsAll(): boolean {
    const { permissions, strictMcpConfig } = this.#options.settings();
    return permissions === true || (!strictMcpConfig && this.#reading?.unreadable?.name === STATE_FILE);
  }
}
