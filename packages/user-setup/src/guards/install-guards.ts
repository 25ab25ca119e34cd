import type { ExtensionAPI, ExtensionCommandContext, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { Approvals, type Outcome } from "../approvals.ts";
import type { CarryOverCheck } from "../carry-over/report.ts";
import type { Hooks } from "../hooks/hooks.ts";
import { willRetry } from "../pi-versions.ts";
import { runCommand } from "../plugins/command.ts";
import { watchPlugins } from "../plugins/find-plugins.ts";
import type { FoundPlugins, Plugin } from "../plugins/types.ts";
import type { Rules } from "../rules/rules.ts";
import { ClaudeSettings } from "../settings/claude-settings.ts";
import type { GuardOptions } from "../setup.ts";
import { enforce, strictest } from "../verdict.ts";
import { Oversight } from "./oversight.ts";

export interface Guards {
  /** Carries out `/claude hooks <args>`. */
  command(args: string, ctx: ExtensionCommandContext): Promise<Outcome>;
  /** Carries out `/claude plugins <args>`. */
  pluginsCommand(args: string, ctx: ExtensionCommandContext): Promise<Outcome>;
  /** Which rules, hooks and plugins hold, and which do not. Safe to paste in public. */
  check(ctx: ExtensionContext): Promise<CarryOverCheck[]>;
  /**
   * The rules, for what pi's tool events do not reach. Absent while they are off.
   * @internal
   */
  rules(ctx: ExtensionContext): Promise<Pick<Rules, "borrowers" | "forbidsReading"> | undefined>;
  /** @internal */
  plugins(ctx: ExtensionContext): FoundPlugins;
}

/** Makes Claude Code's rules bind pi's tools, and runs its hooks. The code for each loads only if it is turned on. */
export function installGuards(pi: ExtensionAPI, options: GuardOptions): Guards {
  const { load = (importer) => importer() } = options;
  let settings: ClaudeSettings | undefined;
  let plugins: (() => FoundPlugins) | undefined;
  let rules: Promise<Rules> | undefined;
  let hooks: Promise<Hooks> | undefined;

  function settingsOf({ cwd }: ExtensionContext): ClaudeSettings {
    settings ??= new ClaudeSettings({ ...options, cwd, configDir: options.settings().configDir });
    return settings;
  }

  function pluginsOf(ctx: ExtensionContext): FoundPlugins {
    plugins ??= watchPlugins(settingsOf(ctx), options);
    return plugins();
  }

  async function rulesOf(ctx: ExtensionContext): Promise<Rules | undefined> {
    if (!options.settings().permissions) return undefined;
    const files = settingsOf(ctx);
    rules ??= load(() => import("../rules/rules.ts")).then(({ Rules }) => new Rules(pi, files, options));
    return rules;
  }

  async function hooksOf(ctx: ExtensionContext): Promise<Hooks | undefined> {
    if (!options.settings().hooks) return undefined;
    const files = settingsOf(ctx);
    const inUse = (): Plugin[] => (options.settings().plugins ? pluginsOf(ctx).plugins : []);
    hooks ??= load(() => import("../hooks/hooks.ts")).then(({ Hooks }) => new Hooks(pi, files, options, inUse));
    return hooks;
  }

  const oversight = new Oversight(pi, { settingsOf, pluginsOf }, options);

  pi.on("tool_call", async (event, ctx) => {
    const unreadable = oversight.beforeTool(ctx);
    // A hook may change the arguments, so the rules come second.
    const loaded = await hooksOf(ctx);
    const fromHooks = await loaded?.tools.before(event, ctx);
    const fromRules = await (await rulesOf(ctx))?.judge(event, ctx);
    const refusal = await enforce(strictest([fromHooks, unreadable, fromRules]), event, ctx);
    if (!refusal) loaded?.admit(event, ctx);
    return refusal && { ...refusal, reason: [refusal.reason, ...(loaded?.tools.notesOn(event) ?? [])].join("\n") };
  });
  pi.on("tool_result", async (event, ctx) => (await rulesOf(ctx))?.filter(event, ctx));
  // After the rules, so that no hook sees what they have taken out.
  pi.on("tool_result", async (event, ctx) => (await hooksOf(ctx))?.tools.after(event, ctx));

  /** As in Claude Code, a subagent runs only the hooks around its tools. */
  const mainHooksOf = async (ctx: ExtensionContext): Promise<Hooks | undefined> =>
    options.settings().hooks && !options.host?.isSubagent() ? hooksOf(ctx) : undefined;

  pi.on("session_start", async ({ reason }, ctx) => void (await mainHooksOf(ctx))?.start(reason, ctx));
  // Esc fires this signal, and pi then waits for the handlers of the compaction's end.
  let compaction: AbortSignal | undefined;
  pi.on("session_before_compact", ({ signal }) => {
    compaction = signal;
  });
  pi.on("session_compact", async (event, ctx) => {
    if (options.signal.aborted) return;
    await (await mainHooksOf(ctx))?.runStart("compact", ctx, { isRequestDue: willRetry(event), signal: compaction });
  });
  pi.on("input", async (event, ctx) => (await mainHooksOf(ctx))?.submit(event, ctx));
  pi.on("before_agent_start", async () => (await hooks)?.startRun());
  pi.on("context", async (_event, ctx) => (await hooks)?.beforeRequest(ctx));
  pi.on("turn_end", async (event, ctx) => {
    (await hooks)?.tools.endTurn();
    if (!options.signal.aborted) await (await mainHooksOf(ctx))?.stop.endTurn(event, ctx);
  });
  options.host?.beforeShutdown(async (ctx) => (await hooks)?.stop.beforeShutdown(ctx));
  pi.on("session_shutdown", async ({ reason }, ctx) => (await hooks)?.end(reason, ctx));

  return {
    command: async (args, ctx) => (await hooksOf(ctx))?.command(args, ctx) ?? oversight.hooksAreOff(),
    async pluginsCommand(args, ctx) {
      if (!options.settings().plugins) return oversight.pluginsAreOff();
      return runCommand(() => pluginsOf(ctx), new Approvals(options.agentDir, "plugin"), args, ctx);
    },
    rules: rulesOf,
    plugins: pluginsOf,
    check: async (ctx) => [
      ...oversight.check(ctx),
      ...((await rulesOf(ctx))?.check() ?? []),
      ...((await hooksOf(ctx))?.check() ?? []),
      ...oversight.checkPlugins(ctx),
    ],
  };
}
