import type { Handshake } from "@pi-claude/wire-protocol";
import { Deadline } from "./launch/deadline.ts";
import { describeLaunch, type Launch, type LaunchPlace, TOOL_PREFIX } from "./launch/describe-launch.ts";
import type { Launcher } from "./launch/launcher.ts";
import type { HistoryForm } from "./settings.ts";

export interface Inspection extends Handshake {
  /** `"text"` for a CLI on which real turns do not work. */
  history: HistoryForm;
  /** The model that it would ask, with any alias resolved. It can end in `[1m]`. */
  model?: string;
  /** What the CLI has been seen to disobey in this transport's requests, in words for the user. */
  drifts: string[];
  /** The CLI's answer to `get_usage`, if that was asked for and it had one. */
  usage?: unknown;
}

export interface InspectOptions {
  /** Also ask for the state of the plan, which the CLI fetches from its service. */
  usage?: boolean;
  /** Start it with this model. Without one it chooses, as the user's own `claude` does. */
  model?: string;
  /** The `model` in a project's settings, of which the CLI reads nothing by itself. */
  projectModel?: string;
  signal?: AbortSignal;
}

/** Of the answer to `get_settings`. */
interface ModelReport {
  applied?: { model?: string };
  effective?: { modelOverrides?: Record<string, string> };
}

const LIMIT_SECONDS = 15;

/** Starts the CLI as for a request, through to the listing of a tool, and ends it without giving it a turn. */
export function inspect(launcher: Launcher, options: InspectOptions): Promise<Inspection> {
  launcher.forgetVersion();
  return launcher.inWorkingForm((place) => inspectAt(launcher, place, options));
}

async function inspectAt(launcher: Launcher, place: LaunchPlace, options: InspectOptions): Promise<Inspection> {
  options.signal?.throwIfAborted();
  const tools = [{ name: `${TOOL_PREFIX}probe`, input_schema: { type: "object" } }];
  const request = { model: options.model ?? "default", max_tokens: 1024, messages: [], tools };
  const described = describeLaunch(place, request, { mode: "pi", builtins: [], contextWindow: 0 });
  const launch = options.model ? described : withOwnModel(described, options.projectModel);
  const cli = launcher.start(launch, [], request.max_tokens);
  const deadline = new Deadline(cli, options.signal);
  deadline.set(LIMIT_SECONDS, "did not answer");
  try {
    const { claude_code_version, account, models } = await cli.ready;
    const model = modelOf((await cli.ask({ subtype: "get_settings" })) ?? {});
    const asked = options.usage ? cli.ask({ subtype: "get_usage", skip_behaviors: true }) : undefined;
    const usage = await asked?.catch(() => undefined);
    return { claude_code_version, account, models, model, history: launch.form, drifts: launcher.drift.found, usage };
  } finally {
    deadline.clear();
    await cli.end();
  }
}

/** Even `--model=default` would hide the user's choice. Left alone, the CLI also replaces a retired model. */
function withOwnModel(launch: Launch, projectModel: string | undefined): Launch {
  const { CLAUDE_CODE_DISABLE_LEGACY_MODEL_REMAP: _remap, ...controlEnv } = launch.controlEnv;
  const args = launch.args.filter((arg) => !arg.startsWith("--model="));
  return { ...launch, args, controlEnv, settings: { ...launch.settings, model: projectModel } };
}

/** Anthropic's id tells the model's traits, where its name in `modelOverrides` may not. The CLI maps it again. */
function modelOf({ applied, effective }: ModelReport): string | undefined {
  const overrides = Object.entries(effective?.modelOverrides ?? {});
  return applied?.model?.replace(/^[^[]+/, (name) => overrides.find(([, own]) => own === name)?.[0] ?? name);
}
