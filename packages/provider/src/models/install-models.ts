import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { claudeModelOf } from "@pi-claude/wire-protocol/models";
import { quoteKey } from "../config/index.ts";
import { anthropicCatalog } from "../host/pi-ai.ts";
import { savedModel } from "../host/saved-model.ts";
import { AFTER_START_MS } from "../load.ts";
import { PROVIDER } from "../names.ts";
import type { Transports } from "../requests/transports.ts";
import type { Notices } from "../session/notices.ts";
import type { Session } from "../session/session.ts";
import type { Settings } from "../session/settings.ts";
import { CliModels } from "./cli-models.ts";
import { GatewayModels } from "./gateway-models.ts";
import { type ModelSources, modelList } from "./model-list.ts";
import type { Registration } from "./registration.ts";

interface Needs {
  pi: ExtensionAPI;
  session: Session;
  settings: Settings;
  notices: Notices;
  transports: Transports;
  registration: Registration;
}

/** Registers the models that are known now, and again when the CLI or a gateway lists its own. */
export function installModels({ pi, session, settings, notices, transports, registration }: Needs): void {
  const { agentDir, env } = settings.places;
  const cliModels = new CliModels(agentDir);
  const gatewayModels = new GatewayModels(agentDir);
  const account = (): string => settings.config.cli.configDir ?? env.CLAUDE_CONFIG_DIR ?? "";
  const gateway = (): string => settings.config.oauth.baseUrl ?? env.ANTHROPIC_BASE_URL ?? "";
  const selected = (): string | undefined => (session.selected ? session.ctx?.model?.id : undefined);
  const saved = savedModel(agentDir);
  let hasAsked = false;
  let refreshing: Promise<unknown> | undefined;

  function offer(): ModelSources["offer"] {
    return settings.transport === "cli"
      ? { type: "cli", known: cliModels.known, defaultId: cliModels.defaults[account()] }
      : { type: "oauth", listed: gatewayModels.of(gateway()) };
  }

  /** For an id that it does not know, pi copies the first model. Registering the id gives it its own traits. */
  function update(): void {
    const sources = { catalog: anthropicCatalog(), offer: offer(), overrides: settings.config.models };
    const kept = [saved ?? [], settings.transport === "oauth" ? gatewayModels.answered(gateway()) : []].flat();
    registration.setModels(modelList({ ...sources, selected: selected(), kept }));
  }

  function warnOfGuesses(): void {
    const id = selected();
    if (id === undefined) return;
    const like = settings.config.models[id]?.like ?? id;
    const current = offer();
    if (
      !claudeModelOf(like) &&
      !(current.type === "cli" && current.known.some((model) => model.id === like && model.efforts.length > 0))
    ) {
      notices.notifyOnce(
        `${quoteKey(like)} names no Claude model, so it gets safe limits, no thinking and no price. ` +
          `To give it a model's, set ${quoteKey(`models.${id}.like`)} to that model's id in claude.json.`,
      );
    }
  }

  /** If this fails, it is tried again after the next run. */
  async function askGateway(newKey?: string): Promise<void> {
    const { ctx } = session;
    // It can run a token command or renew a login, which a user of another provider has not asked for.
    if (hasAsked || !ctx?.model || !session.selected || settings.transport !== "oauth" || settings.loaded.blocked)
      return;
    hasAsked = true;
    try {
      const resolving = ctx.modelRegistry.getApiKeyAndHeaders(ctx.model);
      refreshing = resolving;
      const auth = await resolving;
      if (!auth.ok && !newKey) throw new Error(auth.error);
      const [apiKey, headers] = auth.ok ? [newKey ?? auth.apiKey, auth.headers] : [newKey];
      gatewayModels.learn(gateway(), (await (await transports.oauth()).listModels({ apiKey, headers })) ?? []);
    } catch {
      hasAsked = false;
      return;
    }
    if (!session.ctx) return;
    update();
    const [id, listed] = [selected(), gatewayModels.of(gateway())];
    if (id === undefined || listed.length === 0 || settings.config.models[id]?.like) return;
    if (listed.some((model) => (claudeModelOf(model.id) ?? model.id) === (claudeModelOf(id) ?? id))) return;
    notices.notifyOnce(`The gateway does not list ${quoteKey(id)}. /model shows the models that it does.`);
  }

  update();
  settings.onChange(() => {
    update();
    session.later(warnOfGuesses, AFTER_START_MS);
    session.later(askGateway, AFTER_START_MS);
  });
  pi.on("model_select", () => {
    warnOfGuesses();
    session.later(askGateway);
  });
  registration.onLogin((apiKey) => {
    hasAsked = false;
    session.later(() => askGateway(apiKey));
  });
  // pi 0.73 would exit in the middle of a refresh, whose answer is the only copy of a rotated token.
  session.beforeShutdown(() => refreshing);
  pi.on("agent_start", warnOfGuesses);
  pi.on("turn_end", ({ message }) => {
    const isOurs = settings.transport === "oauth" && message.role === "assistant" && message.provider === PROVIDER;
    if (isOurs && message.stopReason !== "error" && message.stopReason !== "aborted")
      gatewayModels.learnAnswered(gateway(), message.model);
  });
  pi.on("agent_end", () => void session.later(askGateway));
  transports.onCliEvent((event) => {
    if (event.type !== "handshake") return;
    cliModels.learn(event.handshake.models ?? [], account());
    update();
  });
}
