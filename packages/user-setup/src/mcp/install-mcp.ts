import type { ExtensionAPI, ExtensionCommandContext, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { ClaudeError } from "@pi-claude/wire-protocol";
import { routesTo } from "../pi-versions.ts";
import { afterStart } from "../setup.ts";
import { leaveUnsent } from "../unsent-prompt.ts";
import { runCommand } from "./command.ts";
import { hasAdapter } from "./config/pi-choices.ts";
import { isServerTool, PI_RESOURCE_TOOLS } from "./guard/pi-tools.ts";
import { checksOf } from "./report.ts";
import { lackOfRequired, registerRequireFlag, requiredNames } from "./required.ts";
import { McpSession } from "./session.ts";
import type { McpCheck, McpOptions, McpReport } from "./types.ts";

export interface Mcp {
  /** Carries out `/claude mcp <args>`. */
  command(args: string, ctx: ExtensionCommandContext): Promise<McpReport>;
  /** Waits for the servers as a prompt does. For a run that starts without `before_agent_start`. Rejects if a required one does not run. */
  ready(ctx: ExtensionContext): Promise<void>;
  /** Claude Code's name for a tool of one of its MCP servers, given the name that the tool has in pi. */
  claudeName(toolName: string): string | undefined;
  completions(prefix: string): { value: string; label: string; description?: string }[];
  /** Safe to paste in public. */
  check(ctx: ExtensionContext): Promise<McpCheck[]>;
}

/** pi's tools that show the model other tools. */
const LOOK_UPS = ["tool_search", "codemode"];

const ACTIONS = {
  approve: "Allow this project's .mcp.json, as it is now",
  revoke: "Withdraw that approval",
  restart: "Start the servers afresh",
};

/** Offers the MCP servers configured for Claude Code as pi tools, under the rules that are set for them. */
export function installMcp(pi: ExtensionAPI, options: McpOptions): Mcp {
  const { signal } = options;
  let opened: McpSession | undefined;
  let usesAdapter: boolean | undefined;

  function open(ctx: ExtensionContext): McpSession {
    opened ??= new McpSession(pi, ctx, options);
    return opened;
  }

  async function follow(ctx: ExtensionContext, model = ctx.model): Promise<McpSession | undefined> {
    const selected = routesTo(options.provider, ctx, model);
    if (!selected && !opened) return undefined;
    const session = open(ctx);
    await session.select(selected);
    return session;
  }

  const prepare = async (_event: unknown, ctx: ExtensionContext): Promise<void> => (await follow(ctx))?.ready();

  async function lackOf(ctx: ExtensionContext): Promise<string | undefined> {
    if (signal.aborted || requiredNames(pi).length === 0) return undefined;
    return lackOfRequired(pi, (await follow(ctx)) ?? open(ctx), signal);
  }

  /** Required servers come first, so that none is called slow that the prompt does wait for. */
  async function prepareOrLack(ctx: ExtensionContext): Promise<string | undefined> {
    const lack = await lackOf(ctx);
    if (!signal.aborted) await prepare(undefined, ctx);
    return lack;
  }

  const hasServerTools = (): boolean => pi.getAllTools().some(({ name }) => isServerTool(name));

  /** pi's own client serves every model, so this holds whichever is selected. */
  async function followRules(_event: unknown, ctx: ExtensionContext): Promise<void> {
    if (!signal.aborted && hasServerTools()) await open(ctx).offerByRules();
  }

  registerRequireFlag(pi, process.argv);
  // A failure comes up again, and is shown, at the first prompt.
  pi.on("session_start", (_event, ctx) => afterStart(signal, () => follow(ctx)));
  pi.on("model_select", async (event, ctx) => void (await follow(ctx, event.model)));
  // pi's own client waits only for the servers that it has before a run starts. Not every run starts with input.
  pi.on("input", async ({ text }, ctx) => {
    const lack = await prepareOrLack(ctx);
    if (!lack || signal.aborted) return undefined;
    options.notify(`${lack}\nThe prompt was not sent.`);
    if (ctx.hasUI) ctx.ui.setEditorText(ctx.ui.getEditorText() || text);
    return leaveUnsent(pi, ctx, options.host);
  });
  pi.on("before_agent_start", prepare);
  pi.on("turn_end", async (event, ctx) => {
    if (opened?.selected || ctx.model?.provider === options.provider || !routesTo(options.provider, ctx)) return;
    await prepare(event, ctx);
    if (opened?.names().length)
      options.notify("This model routed to Claude, so your MCP servers are offered from now on.", "info");
  });
  pi.on("before_agent_start", followRules);
  pi.on("turn_end", followRules);
  pi.on("turn_start", (_event, ctx) => (hasServerTools() ? open(ctx).guard.beforeRequest() : undefined));
  pi.on("tool_call", async (event, ctx) => {
    const { toolName } = event;
    usesAdapter ??= hasAdapter(pi);
    if (usesAdapter) await open(ctx).guard.beforeAdapter(ctx);
    if (LOOK_UPS.includes(toolName)) await open(ctx).guard.beforeLookUp(ctx);
    return isServerTool(toolName) || PI_RESOURCE_TOOLS.has(toolName)
      ? open(ctx).guard.beforeCall(event, ctx)
      : undefined;
  });
  pi.on("session_tree", () => opened?.offerAgain());
  signal.addEventListener("abort", () => void opened?.close(), { once: true });
  options.onEnd(async () => opened?.close());

  return {
    async command(args, ctx) {
      const lack = args.trim() ? undefined : await lackOf(ctx);
      const report = await runCommand((await follow(ctx)) ?? open(ctx), args, ctx);
      return lack ? { text: `${report.text}\n\n${lack}`, failed: true } : report;
    },
    async ready(ctx) {
      const lack = await prepareOrLack(ctx);
      if (lack) throw new ClaudeError("config", lack);
    },
    claudeName: (toolName) => opened?.guard.claudeName(toolName),
    completions: (prefix) =>
      [
        ...Object.entries(ACTIONS).map(([value, description]) => ({ value, label: value, description })),
        ...(prefix.includes(" ") ? (opened?.names() ?? []) : []).map((name) => ({
          value: `restart ${name}`,
          label: name,
        })),
      ].filter(({ value }) => value.startsWith(prefix.trimStart())),
    async check(ctx) {
      return checksOf(await ((await follow(ctx)) ?? open(ctx)).inspect());
    },
  };
}
