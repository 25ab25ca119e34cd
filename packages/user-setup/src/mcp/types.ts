import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { FoundPlugins } from "../plugins/types.ts";
import type { GuardOptions, SetupOptions } from "../setup.ts";

export interface McpOptions extends SetupOptions {
  /** With `blocked`, the config has a mistake, and the rest is a guess. With `permissions`, Claude Code's rules also bind the MCP tools that pi has from elsewhere. */
  settings(): {
    strictMcpConfig: boolean;
    configDir?: string;
    exposure?: Exposure;
    blocked?: string;
    permissions?: boolean;
    plugins?: boolean;
  };
  wrapText: WrapText;
  /** With it, `pi -p` fails when a prompt is not sent for lack of a required server. */
  host?: Pick<NonNullable<GuardOptions["host"]>, "printAnswer">;
  /**
   * The plugins, where the guards have already read them.
   * @internal
   */
  plugins?(ctx: ExtensionContext): FoundPlugins;
}

/** How the model reaches the tools. All but `direct` need pi's own MCP client. */
export type Exposure = "direct" | "deferred" | "codemode";

/** Breaks text into rows, and counts columns as pi's interface does. */
export type WrapText = (text: string, width: number) => string[];

export interface McpReport {
  text: string;
  failed: boolean;
}

export interface McpCheck {
  ok: boolean;
  detail: string;
  remedy?: string;
}

/** In our own words, quoting no value from a file or a server, so that it can be shown anywhere. */
export interface Problem {
  detail: string;
  remedy: string;
  /** The remedy is to run `/claude mcp`, so that command's own output leaves it out. */
  pointsToCommand?: true;
  /** Set when pi's own MCP client can do what ours cannot. */
  needs?: "sign-in" | "newer revision";
}

export type Endpoint =
  | { type: "stdio"; command: string; args: string[]; env: Record<string, string> }
  | { type: "http" | "sse"; url: string; headers: Record<string, string> };

export interface Launch {
  endpoint: Endpoint;
  /** Where a local server's program runs. */
  cwd: string;
  /** pi's working folder, which is the one root that the server is told of. */
  root: string;
  /** The limit on one call. */
  timeoutMs?: number;
  /** Variables that the entry names with no default, and that are not set. */
  unset: string[];
  /** Fields of the entry that have no effect here. */
  ignored: string[];
  /** `CLAUDE_PROJECT_DIR`, and the `env` of the user's settings for Claude Code. They outrank pi's environment. */
  addedEnv: Record<string, string>;
}

export interface ServerEntry {
  name: string;
  scope: "user" | "local" | "project" | "managed" | "plugin";
  plan:
    | { type: "run"; launch: Launch }
    | { type: "skip"; reason: string; blocked?: string }
    | { type: "invalid"; problem: Problem };
}
