import type { ExtensionAPI, ExtensionCommandContext, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { afterStart } from "../after-start.ts";
import { routesTo } from "./routes-to.ts";
import type { McpSession } from "./session.ts";
import type { McpCheck, McpOptions, McpReport } from "./types.ts";

export interface Mcp {
  /** Carries out `/claude mcp <args>`. */
  command(args: string, ctx: ExtensionCommandContext): Promise<McpReport>;
  /** Waits for the servers as a prompt does. For a run that pi 0.73 starts without telling extensions. */
  ready(ctx: ExtensionContext): Promise<void>;
  completions(prefix: string): { value: string; label: string; description?: string }[];
  /** Safe to paste in public. */
  check(ctx: ExtensionContext): Promise<McpCheck[]>;
}

const ACTIONS = {
  approve: "Allow this project's .mcp.json, as it is now",
  revoke: "Withdraw that approval",
  restart: "Start the servers afresh",
};

/** Offers the MCP servers configured for Claude Code as pi tools. The rest loads on demand, to keep pi's start short. */
export function installMcp(pi: ExtensionAPI, options: McpOptions): Mcp {
  const { signal } = options;
  let loaded: McpSession | undefined;

  async function load(ctx: ExtensionContext): Promise<McpSession> {
    if (loaded) return loaded;
    const { McpSession } = await options.load(() => import("./session.ts"));
    loaded ??= new McpSession(pi, ctx, options);
    return loaded;
  }

  async function follow(ctx: ExtensionContext, model = ctx.model): Promise<McpSession | undefined> {
    const selected = routesTo(options.provider, ctx, model);
    if (!selected && !loaded) return undefined;
    const session = await load(ctx);
    await session.select(selected);
    return session;
  }

  const prepare = async (_event: unknown, ctx: ExtensionContext): Promise<void> => (await follow(ctx))?.ready();

  // A failure comes up again, and is shown, at the first prompt.
  pi.on("session_start", (_event, ctx) => afterStart(signal, () => follow(ctx)));
  pi.on("model_select", async (event, ctx) => void (await follow(ctx, event.model)));
  // pi's own client waits only for the servers that it has before a run starts. Not every run starts with input.
  pi.on("input", prepare);
  pi.on("before_agent_start", prepare);
  pi.on("turn_end", async (event, ctx) => {
    if (loaded?.selected || ctx.model?.provider === options.provider || !routesTo(options.provider, ctx)) return;
    await prepare(event, ctx);
    if (loaded?.names().length)
      options.notify("This model routed to Claude, so your MCP servers are offered from now on.", "info");
  });
  pi.on("session_tree", () => loaded?.offerAgain());
  signal.addEventListener("abort", () => void loaded?.close(), { once: true });
  options.onEnd(async () => loaded?.close());

  return {
    async command(args, ctx) {
      const { runCommand } = await options.load(() => import("./command.ts"));
      return runCommand((await follow(ctx)) ?? (await load(ctx)), args, ctx);
    },
    ready: (ctx) => prepare(undefined, ctx),
    completions: (prefix) =>
      [
        ...Object.entries(ACTIONS).map(([value, description]) => ({ value, label: value, description })),
        ...(prefix.includes(" ") ? (loaded?.names() ?? []) : []).map((name) => ({
          value: `restart ${name}`,
          label: name,
        })),
      ].filter(({ value }) => value.startsWith(prefix.trimStart())),
    async check(ctx) {
      const { checksOf } = await options.load(() => import("./report.ts"));
      return checksOf(await ((await follow(ctx)) ?? (await load(ctx))).inspect());
    },
  };
}
