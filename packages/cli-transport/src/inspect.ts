import type { Handshake } from "@pi-claude/wire-protocol";
import { Deadline } from "./launch/deadline.ts";
import { describeLaunch, type LaunchPlace, TOOL_PREFIX } from "./launch/describe-launch.ts";
import type { Launcher } from "./launch/launcher.ts";
import type { HistoryForm } from "./settings.ts";

export interface Inspection extends Handshake {
  /** `"text"` for a CLI that is too old for real turns. */
  history: HistoryForm;
  /** The CLI's answer to `get_usage`, if that was asked for and it had one. */
  usage?: unknown;
}

export interface InspectOptions {
  /** Also ask for the state of the plan, which the CLI fetches from its service. */
  usage?: boolean;
  signal?: AbortSignal;
}

const LIMIT_SECONDS = 15;

/** Starts the CLI as for a request, through to the listing of a tool, and ends it without giving it a turn. */
export function inspect(launcher: Launcher, options: InspectOptions): Promise<Inspection> {
  launcher.forgetVersion();
  return launcher.retryOnOldCli((place) => inspectAt(launcher, place, options));
}

async function inspectAt(launcher: Launcher, place: LaunchPlace, options: InspectOptions): Promise<Inspection> {
  options.signal?.throwIfAborted();
  const tools = [{ name: `${TOOL_PREFIX}probe`, input_schema: { type: "object" } }];
  const request = { model: "default", max_tokens: 1024, messages: [], tools };
  const launch = describeLaunch(place, request, { mode: "pi", builtins: [], contextWindow: 0 });
  const cli = launcher.start(launch, [], request.max_tokens);
  const deadline = new Deadline(cli, options.signal);
  deadline.set(LIMIT_SECONDS, "did not answer");
  try {
    const { claude_code_version, account, models } = await cli.ready;
    const asked = options.usage ? cli.ask({ subtype: "get_usage", skip_behaviors: true }) : undefined;
    return { claude_code_version, account, models, history: launch.form, usage: await asked?.catch(() => undefined) };
  } finally {
    deadline.clear();
    await cli.end();
  }
}
