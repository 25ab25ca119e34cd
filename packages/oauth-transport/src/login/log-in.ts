import { anySignal, untilAborted } from "@pi-claude/pi-stream";
import { ClaudeError } from "@pi-claude/wire-protocol";
import { type OAuthSettings, secureUrl } from "../settings.ts";
import { browserFlow, pasteFlow } from "./code-flow.ts";
import { issuerOf, type StoredLogin, tokenFields } from "./credential.ts";
import { deviceFlow } from "./device-flow.ts";
import { connect, type Flow, flowsOf } from "./discovery.ts";
import { CANCELLED, type LoginUi } from "./flow.ts";

const TIMEOUT_MINUTES = 15;

const FLOWS = {
  paste: { label: "Paste a code from the browser", run: pasteFlow },
  browser: { label: "Let a browser on this machine call back", run: browserFlow },
  device: { label: "Enter a code on another device", run: deviceFlow },
};

export async function logIn(
  settings: OAuthSettings,
  baseUrl: string,
  ui: LoginUi,
  shutdown?: AbortSignal,
): Promise<StoredLogin> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), TIMEOUT_MINUTES * 60_000);
  const signal = anySignal(ui.signal, shutdown, deadline.signal);
  try {
    secureUrl(baseUrl, "The base URL");
    const oauth = await connect(settings, baseUrl, signal);
    const flow = await untilAborted(chooseFlow(flowsOf(oauth.server), ui), signal);
    return {
      ...tokenFields(await FLOWS[flow].run({ oauth, settings, ui, signal })),
      issuer: issuerOf(settings),
      baseUrl,
      clientId: settings.clientId ?? "",
      tokenEndpoint: String(oauth.server.token_endpoint),
      revocationEndpoint: oauth.server.revocation_endpoint,
    };
  } catch (thrown) {
    const error = ClaudeError.from(thrown);
    if (ui.signal?.aborted || shutdown?.aborted || error.message === CANCELLED)
      throw new ClaudeError("aborted", CANCELLED);
    if (!deadline.signal.aborted) throw error;
    throw new ClaudeError("login_failed", `The login timed out after ${TIMEOUT_MINUTES} minutes. Run /login again.`);
  } finally {
    clearTimeout(timer);
  }
}

async function chooseFlow(flows: Flow[], ui: LoginUi): Promise<Flow> {
  const options = flows.map((id) => ({ id, label: FLOWS[id].label }));
  const id =
    ui.onSelect && flows.length > 1 ? await ui.onSelect({ message: "How do you want to sign in?", options }) : flows[0];
  const flow = flows.find((offered) => offered === id);
  if (!flow) throw new ClaudeError("aborted", CANCELLED);
  return flow;
}
