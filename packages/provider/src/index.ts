import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import {
  type GuardOptions,
  installCarryOver,
  installGuards,
  installMcp,
  type Mcp,
  type SetupOptions,
} from "@pi-claude/user-setup";
import { Backends } from "./backends/backends.ts";
import { installCommand } from "./command/command.ts";
import type { Config } from "./config/index.ts";
import { hookHost } from "./host/hook-host.ts";
import { contextFiles, PROVIDER, parseFrontmatter, trustsProject } from "./host/host.ts";
import { failWithoutAnswer } from "./host/no-answer.ts";
import { modeOf, wrapText } from "./host/terminal.ts";
import { FirstModel } from "./models/first-model.ts";
import { registerProvider } from "./models/register.ts";
import { EarlierModels } from "./models/stand-in.ts";
import type { Parts } from "./request/answer.ts";
import { Conversations } from "./request/budget/conversation.ts";
import { installGuard } from "./request/budget/guard.ts";
import { installCompactionPlan } from "./request/compaction-plan.ts";
import { installPrewarm } from "./request/prewarm.ts";
import { createStreamFunction } from "./request/stream-function.ts";
import { Waiter } from "./request/wait/waiter.ts";
import { installSearch } from "./request/web-search.ts";
import { createTrace, Notices } from "./session/notices.ts";
import { Session } from "./session/session.ts";
import { type Core, Settings } from "./session/settings.ts";
import { sharedState } from "./session/shared-state.ts";

const MAX_START_WAIT_MS = 5000;

/** The pi extension. This makes its parts and hands each what it needs. */
export default function piClaude(pi: ExtensionAPI): void {
  const session = new Session(pi);
  const notices = new Notices(session);
  const settings = new Settings(session, notices);
  const trace = createTrace(() => settings.config.debugLog, notices);
  const core: Core = { pi, session, settings, notices, trace };
  const backends = new Backends(core);
  const conversations = new Conversations();
  const earlier = new EarlierModels(settings.places.agentDir);

  const setup: SetupOptions = {
    ...settings.places,
    provider: PROVIDER,
    signal: session.signal,
    onEnd: (cleanUp) => session.onEnd(cleanUp),
    notify: (text, level) => notices.notify(text, level),
  };
  const carriedOver = (): ReturnType<GuardOptions["settings"]> & Config["carryOver"] => {
    const { config, blocked } = settings.loaded;
    // A config that cannot be read may have turned the rules on, and other providers' models still run tools.
    const permissions = config.carryOver.permissions || blocked !== undefined;
    return { ...config.carryOver, permissions, configDir: config.cli.configDir, blocked };
  };
  // First, so that hooks see a prompt as it was typed, and the rules for MCP see what a hook made of a call.
  const host = hookHost(
    session,
    sharedState().streams,
    () => backends.current.runsManagedHooks,
    (name) => mcp.claudeName(name),
  );
  const guards = installGuards(pi, { ...setup, settings: carriedOver, host });
  const mcp: Mcp = installMcp(pi, {
    ...setup,
    wrapText,
    host,
    plugins: guards.plugins,
    settings: () => ({ ...settings.config.cli, ...settings.config.mcp, ...carriedOver() }),
  });
  const carryOver = installCarryOver(pi, {
    ...setup,
    parseFrontmatter,
    trustsProject,
    contextFiles,
    tidiesPaths: host.tidiesPaths,
    rules: guards.rules,
    plugins: guards.plugins,
    host,
    settings: () => ({ ...carriedOver(), replacesPrompt: backends.current.replacesPrompt }),
  });

  // After all that may withhold a prompt, since only one that is sent may end a wait.
  const waiter = new Waiter(core);
  const firstModel = new FirstModel(core, backends, earlier, () => register());
  const parts: Parts = { ...core, backends, conversations, waiter, mcp, carryOver, guards, firstModel };
  // Before the stream function, which takes blocked prompts out of whatever this leaves to be summarised.
  installCompactionPlan(parts);
  const register: () => void = registerProvider(core, backends, createStreamFunction(parts), earlier);
  installGuard(core, conversations);
  failWithoutAnswer(pi, host);
  installSearch(parts);
  installPrewarm(parts);
  // After the spare has started. A program may ask pi for its model at once, where a person can begin to type.
  pi.on("session_start", async (_event, ctx) => {
    if (modeOf(ctx) !== "tui") await firstModel.answered(AbortSignal.timeout(MAX_START_WAIT_MS));
  });
  installCommand(parts);
}
