import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { installCarryOver, installMcp, type SetupOptions } from "@pi-claude/user-setup";
import { Conversations } from "./budget/conversations.ts";
import { installGuard } from "./budget/guard.ts";
import { installCommand } from "./command/index.ts";
import { wrapText } from "./host/host.ts";
import { parseFrontmatter, trustsProject } from "./host/resources.ts";
import { createLoad, lazy } from "./load.ts";
import { loginHooks } from "./login.ts";
import { installModels } from "./models/install-models.ts";
import { Registration } from "./models/registration.ts";
import { PROVIDER } from "./names.ts";
import { installPlan } from "./plan/index.ts";
import { hideBlocked } from "./requests/hide-blocked.ts";
import { installPrewarm } from "./requests/prewarm.ts";
import { createStreamFunction } from "./requests/stream-function.ts";
import { Transports } from "./requests/transports.ts";
import { installSearch } from "./search/index.ts";
import { createTrace } from "./session/debug-log.ts";
import { Notices } from "./session/notices.ts";
import { Session } from "./session/session.ts";
import { Settings } from "./session/settings.ts";
import { watchSignIn } from "./session/signed-out.ts";

/** The pi extension. This makes its parts and hands each what it needs. The larger ones load at their first use. */
export default function piClaude(pi: ExtensionAPI): void {
  const load = createLoad();
  const session = new Session(pi);
  const notices = new Notices(session);
  const settings = new Settings(session, notices);
  const trace = createTrace(settings, notices);
  const transports = new Transports({ session, settings, notices, trace, load });
  const conversations = new Conversations();
  const plan = installPlan({ pi, session, settings, notices, transports, load });
  const requests = lazy(async () => {
    const { answer, prewarm } = await load(() => import("./requests/answer.ts"));
    const needs = { pi, session, settings, notices, trace, transports, conversations, carryOver };
    return { answer: plan.waitingForReset(answer.bind(null, needs)), prewarm: prewarm.bind(null, needs) };
  });

  const streamSimple = createStreamFunction({ pi, session, notices, requests });
  const registration = new Registration(pi, { streamSimple, oauth: loginHooks({ settings, transports }) });
  installModels({ pi, session, settings, notices, transports, registration });
  watchSignIn({ pi, session, settings, notices, transports, registration, load });

  const setup: SetupOptions = {
    ...settings.places,
    provider: PROVIDER,
    signal: session.signal,
    onEnd: (cleanUp) => session.onEnd(cleanUp),
    load,
    notify: (text, level) => notices.notify(text, level),
  };
  const mcp = installMcp(pi, {
    ...setup,
    wrapText,
    settings: () => ({ ...settings.config.cli, ...settings.config.mcp, blocked: settings.loaded.blocked }),
  });
  const carryOver = installCarryOver(pi, {
    ...setup,
    parseFrontmatter,
    trustsProject,
    settings: () => ({
      ...settings.config.carryOver,
      configDir: settings.config.cli.configDir,
      replacesPrompt: settings.transport === "cli" && settings.config.cli.systemPrompt === "claude",
    }),
  });
  installGuard({ pi, session, settings, notices, conversations });
  hideBlocked(pi);
  installSearch({ pi, session, settings, notices, transports, load });
  installPrewarm({ pi, session, settings, transports, requests });
  installCommand({
    pi,
    session,
    settings,
    notices,
    transports,
    conversations,
    load,
    mcp,
    carryOver,
    plan,
    stream: streamSimple,
  });
}
