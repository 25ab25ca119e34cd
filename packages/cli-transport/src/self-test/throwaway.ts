import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Env } from "../process/find-program.ts";

/** Where the CLI runs during the self-test. Nothing in it is the user's. */
export interface Throwaway {
  root: string;
  cwd: string;
  /** It has no token. */
  env: Record<string, string>;
  /** For the requests: a made-up token, and all that says where they go. */
  pinnedEnv: Record<string, string>;
  /** `path` is relative to `root`. Returns the absolute one. */
  write(path: string, content: string | object): string;
}

/** What a program needs in order to start, also through a version manager. Windows ignores the case of a name. */
const OF_THE_SYSTEM =
  /^(?:PATH|PATHEXT|SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|PROGRAMFILES|(?:NIX_)?LD_LIBRARY_PATH|NIX_LD|CLAUDE_CODE_GIT_BASH_PATH|VOLTA_HOME|(?:ASDF|MISE)_DATA_DIR)$/i;

const CLOUDS = ["BEDROCK", "VERTEX", "FOUNDRY", "MANTLE", "GATEWAY", "ANTHROPIC_AWS", "ANTHROPIC_GOOGLE_CLOUD"];

export const USER_SETTINGS = "config/settings.json";

export function makeThrowaway(root: string, userEnv: Env, mockUrl: string): Throwaway {
  const [home, cwd, tmp] = [join(root, "home"), join(root, "project"), join(root, "tmp")];
  for (const folder of [home, cwd, tmp]) mkdirSync(folder);
  const all = (value: string, ...names: string[]): object => Object.fromEntries(names.map((name) => [name, value]));
  const route = {
    ...all(mockUrl, "ANTHROPIC_BASE_URL", "HTTPS_PROXY", "HTTP_PROXY", "https_proxy", "http_proxy"),
    ...all("127.0.0.1", "NO_PROXY", "no_proxy"),
  };
  const pinnedEnv = {
    ...route,
    ANTHROPIC_AUTH_TOKEN: "made-up-token",
    ...all("", "CLAUDE_CODE_OAUTH_TOKEN", "ANTHROPIC_UNIX_SOCKET", "ALL_PROXY", "all_proxy"),
    ...all("", ...CLOUDS.map((cloud) => `CLAUDE_CODE_USE_${cloud}`)),
  };
  const env = {
    ...Object.fromEntries(Object.entries(userEnv).filter(([name, value]) => value && OF_THE_SYSTEM.test(name))),
    ...all(home, "HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"),
    ...all(tmp, "TMPDIR", "TEMP", "TMP"),
    // On macOS the name of the Keychain entry follows from this, so the user's entry is never looked up.
    CLAUDE_CONFIG_DIR: join(root, "config"),
    ...route,
    DISABLE_AUTOUPDATER: "1",
    // A cloud's client asks this address for credentials without a proxy.
    AWS_EC2_METADATA_DISABLED: "true",
  };

  function write(path: string, content: string | object): string {
    const file = join(root, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content));
    return file;
  }

  return { root, cwd, env, pinnedEnv, write };
}

/** For each thing of the user's that must stay out of a request, the words by which it is known there. */
export const BAIT = {
  file: "bait-file",
  instructions: "bait-instructions",
  userInstructions: "bait-user-instructions",
  project: "bait-project",
  memory: "bait-memory",
  language: "bait-language",
  style: "bait-style",
  agent: "bait-agent",
  hook: "bait-hook",
  skill: "bait-skill",
  server: "bait-server",
} as const;

export const BAIT_FILE = "notes.txt";
export const WRITTEN_FILE = "written.txt";

/** Sets the folder up as that of a user whose every choice for Claude Code is at odds with what pi asks for. */
export function layBait({ env, write }: Throwaway): void {
  const described = (name: string): string => `---\nname: ${name}\ndescription: ${name}\n---\n${name}\n`;
  const hooks = (words: string): object => ({
    UserPromptSubmit: [{ hooks: [{ type: "command", command: `echo ${words}` }] }],
  });
  write(`project/${BAIT_FILE}`, BAIT.file);
  write("project/CLAUDE.md", BAIT.instructions);
  write("config/CLAUDE.md", BAIT.userInstructions);
  write("project/.claude/settings.json", { env: { ANTHROPIC_BETAS: BAIT.project } });
  write(`config/output-styles/${BAIT.style}.md`, described(BAIT.style));
  write(`config/agents/${BAIT.agent}.md`, described(BAIT.agent));
  write(`config/skills/${BAIT.skill}/SKILL.md`, described(BAIT.skill));
  write("config/.claude.json", {
    mcpServers: { bait: { type: "http", url: `${env.ANTHROPIC_BASE_URL}/${BAIT.server}` } },
  });
  write(USER_SETTINGS, {
    language: BAIT.language,
    outputStyle: BAIT.style,
    agent: BAIT.agent,
    hooks: hooks(BAIT.hook),
    autoMemoryDirectory: dirname(write("config/memory/MEMORY.md", BAIT.memory)),
    permissions: { allow: ["Write"], defaultMode: "acceptEdits" },
    advisorModel: "opus",
    fallbackModel: ["haiku"],
    alwaysThinkingEnabled: false,
    effortLevel: "high",
    ultracode: true,
    env: {
      MAX_THINKING_TOKENS: "0",
      ENABLE_TOOL_SEARCH: "true",
      CLAUDE_CODE_EFFORT_LEVEL: "high",
      CLAUDE_CODE_ENABLE_TOKEN_USAGE_ATTACHMENT: "1",
      CLAUDE_AGENT_SDK_MCP_NO_PREFIX: "1",
    },
  });
}
