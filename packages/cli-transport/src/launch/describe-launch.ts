import type { CacheRetention } from "@mariozechner/pi-ai";
import { correctionsFor } from "@pi-claude/tool-mapping";
import {
  contentBlocks,
  type Effort,
  type InitializeRequest,
  type MessagesRequest,
  modelTraits,
  type ThinkingConfig,
  type TranscriptEntry,
} from "@pi-claude/wire-protocol";
import { addedTools } from "../history/change-lines.ts";
import { environmentLine, shellEnv } from "../history/environment-line.ts";
import { formOf } from "../history/form.ts";
import type { Env } from "../process/find-program.ts";
import type { CliSettings, HistoryForm, PromptMode } from "../settings.ts";
import { folderOfProcess, foldersWithMemory, managedMcpServers } from "./claude-folder.ts";
import { cliModel } from "./cli-model.ts";
import { blankedEnv, controlEnv, inheritedEnv } from "./environment.ts";
import { adaptiveThinkingEnv, type Shortcoming, shortcomingsOf, withoutCut } from "./older-versions.ts";
import { type Headers, requestEnv } from "./request-env.ts";
import type { SignedIn, SignedInReader } from "./signed-in.ts";

const MCP_SERVER = "pi";
export const TOOL_PREFIX = `mcp__${MCP_SERVER}__`;

/** As the in-process MCP server lists it. */
interface ListedTool {
  name: string;
  description: string;
  inputSchema: object;
  _meta?: object;
}

export interface LaunchPlace {
  settings: CliSettings;
  env: Env;
  cwd: string;
  form: HistoryForm;
  /** As the CLI has last named it. */
  version?: string;
  signedIn: SignedInReader;
}

/** All that decides what a process will send, apart from its history, output cap and headers. Plain JSON. */
export interface Launch {
  command: string;
  args: string[];
  cwd: string;
  inheritedEnv: Env;
  controlEnv: Record<string, string>;
  /** Settings of the CLI's that this launch needs, besides those of every launch. */
  settings: Record<string, unknown>;
  prompt: string;
  initialize: InitializeRequest;
  tools: ListedTool[];
  builtins: string[];
  /** Where the CLI's descriptions of those are untrue in pi. The CLI says it once, at the newest turn, as a note. */
  corrections: string | undefined;
  model: string;
  effort: Effort;
  mode: PromptMode;
  form: HistoryForm;
  /** Those of an older version that this launch makes up for. */
  shortcomings: Shortcoming[];
  /** Lines for the start of the transcript, which the CLI reads and does not send. */
  unsent: TranscriptEntry[];
  /** A waiting spare would take up a new login and still name the old account, so it must not match after one. */
  signedIn: SignedIn | undefined;
}

interface Choices {
  mode: PromptMode;
  builtins: string[];
  contextWindow: number;
  /** pi's `compat` for the model. */
  compat?: unknown;
  cacheRetention?: CacheRetention;
  headers?: Headers;
  changesInPlace?: boolean;
}

const STREAMING = "-p --input-format stream-json --output-format stream-json --verbose --include-partial-messages";
const ONE_REQUEST = "--max-turns 1 --permission-mode default --permission-prompt-tool stdio";
// The user's own settings stay, since their sign-in may be an `apiKeyHelper`. A project's would run its hooks.
const NO_PROJECT = "--setting-sources user";

export function describeLaunch(place: LaunchPlace, request: MessagesRequest, choices: Choices): Launch {
  const { settings, cwd } = place;
  const { mode, builtins, contextWindow, compat } = choices;
  const form = formOf(place);
  const described = { id: request.model, contextWindow, compat };
  const model = cliModel(described);
  // The CLI leaves thinking on for the models that bind it, so "off" is their lowest effort.
  const staysOn = request.thinking?.type === "disabled" && modelTraits(described).bindsThinking;
  const effort = form.effort(request.output_config?.effort ?? (staysOn ? "low" : "high"));
  const shortcomings = shortcomingsOf(place.version);
  const listed = listTools(request, choices.changesInPlace);
  const tools = shortcomings.includes("cuts descriptions") ? listed.map(withoutCut) : listed;
  const corrections = correctionsFor(builtins);
  const env = inheritedEnv(place.env, settings);
  const ofRequest = form.takesEnv ? {} : requestEnv(env, request.max_tokens, choices.headers ?? {}).env;
  const wouldDescribe = mode === "pi" && shortcomings.includes("describes the machine");
  const isolation = isolate(form.hasSafeMode && mode !== "claude");
  return {
    command: settings.command ?? "claude",
    args: [
      ...[STREAMING, ONE_REQUEST, NO_PROJECT].flatMap((flags) => flags.split(" ")),
      ...form.args,
      // In one argument, so that no id is read as a flag.
      `--model=${model.name}`,
      ...["--effort", effort, ...thinkingArgs(request.thinking), "--tools", builtins.join(",")],
      ...isolation.args,
      // Without a project's settings, the CLI reads its CLAUDE.md files only from folders that are added by name.
      ...(mode === "claude" ? foldersWithMemory(cwd).flatMap((folder) => ["--add-dir", folder]) : []),
    ],
    cwd,
    inheritedEnv: env,
    controlEnv: {
      ...blankedEnv(settings),
      ...controlEnv({ ...choices, effort }),
      ...form.env(mode, request.model),
      ...model.env,
      ...(shortcomings.includes("gives unknown models an effort") &&
        !model.takesEffort && { CLAUDE_CODE_EFFORT_LEVEL: "unset" }),
      ...ofRequest,
      ...(wouldDescribe && shellEnv(env)),
      ...(shortcomings.includes("asks for a thinking budget") &&
        adaptiveThinkingEnv(request, { ...env, ...ofRequest })),
    },
    settings: { ...isolation.settings, modelOverrides: model.overrides },
    prompt: mode === "claude" ? "" : promptOf(request),
    initialize: {
      subtype: "initialize",
      sdkMcpServers: tools.length > 0 || corrections ? [MCP_SERVER] : [],
      // The CLI asks no permission for a built-in that only reads, but it does ask this hook.
      hooks: { PreToolUse: [{ hookCallbackIds: ["deny"] }] },
    },
    tools,
    builtins,
    corrections,
    model: request.model,
    effort,
    mode,
    form: place.form,
    shortcomings,
    unsent: wouldDescribe ? [environmentLine(cwd, env)] : [],
    signedIn: place.signedIn.read(folderOfProcess({ env, cwd }).stateFile),
  };
}

/** The user's `settings.json` outranks the environment, even in safe mode. These outrank it in turn. */
export function flagSettings(env: Record<string, string>, launch: Launch): Record<string, unknown> {
  const neutral = {
    agent: "",
    language: "",
    outputStyle: "default",
    advisorModel: "",
    fallbackModel: [],
    ultracode: false,
  };
  // A message from another Claude Code session, or from a phone, would make a waiting spare ask the model.
  const unreachable = { crossSessionInbound: "refuse", remoteControlAtStartup: false };
  return { ...neutral, ...unreachable, alwaysThinkingEnabled: true, disableAllHooks: true, ...launch.settings, env };
}

/** Keeps the CLI's own commands and MCP servers out of the request. */
function isolate(inSafeMode: boolean): { args: string[]; settings?: object } {
  if (inSafeMode) return { args: ["--safe-mode"] };
  const managed = managedMcpServers();
  if (!managed) return { args: ["--disable-slash-commands", "--strict-mcp-config"] };
  // The organisation's list replaces the user's, and the CLI refuses that flag. Any user may still turn a server off.
  const deniedMcpServers = managed.map((serverName) => ({ serverName }));
  return { args: ["--disable-slash-commands"], settings: { deniedMcpServers } };
}

function promptOf({ system = [] }: MessagesRequest): string {
  return contentBlocks({ content: system })
    .flatMap((block) => (block.type === "text" ? block.text : []))
    .join("\n\n");
}

/** `alwaysLoad` keeps the CLI from hiding a tool behind its tool search. */
function listTools({ tools = [], messages }: MessagesRequest, alwaysLoad = false): ListedTool[] {
  const added = messages.flatMap((message) => (message.role === "system" ? addedTools(contentBlocks(message)) : []));
  const listed = [...tools, ...added].map(({ name, description = "", input_schema }) => ({
    name: name.startsWith(TOOL_PREFIX) ? name.slice(TOOL_PREFIX.length) : name,
    description,
    inputSchema: input_schema,
    ...(alwaysLoad && { _meta: { "anthropic/alwaysLoad": true } }),
  }));
  // As the CLI will, so that the order changes no digest.
  return listed.sort((a, b) => (a.name < b.name ? -1 : 1));
}

function thinkingArgs(thinking: ThinkingConfig = { type: "disabled" }): string[] {
  if (thinking.type === "disabled") return ["--thinking", "disabled"];
  const amount =
    thinking.type === "adaptive" ? ["--thinking", "adaptive"] : ["--max-thinking-tokens", `${thinking.budget_tokens}`];
  return [...amount, "--thinking-display", thinking.display ?? "summarized"];
}
