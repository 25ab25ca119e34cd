import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { makeFolders, writeFile } from "./folders.ts";
import { CACHES, CLAUDE_PATH } from "./hosts.ts";
import { type ManagedOptions, prepareManaged } from "./managed.ts";
import { type Plan, type PlanOptions, startPlan } from "./plan/plan.ts";
import { killProcessesWithHome, processesWithHome, type SandboxProcess } from "./processes.ts";
import {
  assertLoopback,
  assertSealed,
  changeEnv,
  type EnvChanges,
  gatewayEnv,
  MADE_UP_TOKEN,
  sealedEnv,
  usesOauth,
} from "./sealed-env.ts";

export interface SandboxOptions {
  server: { url: string };
  /**
   * A made-up stored login and no base URL, as most users have. This is the default, unless the transport is `oauth`.
   * With `false`, a base URL and a gateway's token.
   */
  plan?: boolean | PlanOptions;
  /** An organisation's settings for the CLI. Linux only. */
  managed?: ManagedOptions;
  env?: EnvChanges;
  /** Written as `claude.json` in pi's agent folder. */
  config?: object;
  /** pi's `settings.json`, over defaults of a quiet start and a retry delay of a few milliseconds. */
  settings?: { retry?: object; [key: string]: unknown };
  /** By path within the working folder. */
  files?: Record<string, string | Uint8Array>;
  /** Where sandboxes share pi's compiled code. Default: a folder in the checkout. */
  caches?: string;
}

export interface Sandbox extends AsyncDisposable {
  readonly home: string;
  readonly cwd: string;
  readonly agentDir: string;
  /** Starts out with links to two shared caches, `jiti` and `node-compile-cache`. */
  readonly tmp: string;
  readonly env: Record<string, string>;
  /** Absent in a sandbox with a gateway's token. */
  readonly plan: Plan | undefined;
  /** The pinned CLI, for code that starts it without `spawn`. It sees the managed settings, if there are any. */
  readonly claude: string;
  /** What the sandbox's programs see as `/etc/claude-code`, with `managed`. */
  readonly managedDir: string | undefined;
  /** Paths are absolute, or relative to `cwd`. Makes the folders, and returns the absolute path. */
  write(path: string, content: string | Uint8Array): string;
  read(path: string): string;
  /** Writes `claude.json` and pi's `settings.json` again, as the options of those names do. */
  configure(config?: object, settings?: SandboxOptions["settings"]): void;
  /** Starts a program with the sandbox's environment, by default in `cwd`. */
  spawn(command: string, args: string[], options?: { env?: EnvChanges; cwd?: string }): ChildProcessWithoutNullStreams;
  /** The live processes of this sandbox, orphans included. */
  processes(): SandboxProcess[];
  /** Kills those processes and removes the folders. */
  close(): Promise<void>;
}

export async function createSandbox(options: SandboxOptions): Promise<Sandbox> {
  let { config } = options;
  const { server, files = {}, caches = CACHES } = options;
  assertLoopback(server.url);

  const { root, home, agentDir, cwd, tmp, bin } = makeFolders(caches);
  const onPlan = options.plan ?? !usesOauth(options.env, config);
  const plan = onPlan ? await startPlan(server.url, { root, home }, onPlan === true ? {} : onPlan) : undefined;
  const managed = options.managed && prepareManaged(root, options.managed);
  const env = changeEnv({ ...sealedEnv({ home, tmp, bin }), ...(plan?.env ?? gatewayEnv(server.url)) }, options.env);

  async function close(): Promise<void> {
    await killProcessesWithHome(home);
    await plan?.close();
    await rm(root, { recursive: true, force: true });
  }

  try {
    assertSealed(env, config, plan?.env);
  } catch (error) {
    await close();
    throw error;
  }

  const box: Sandbox = {
    home,
    cwd,
    agentDir,
    tmp,
    env,
    plan,
    claude: managed?.claude ?? CLAUDE_PATH,
    managedDir: managed?.folder,
    write: (path, content) => writeFile(resolve(cwd, path), content),
    read: (path) => readFileSync(resolve(cwd, path), "utf8"),
    configure(newConfig, settings) {
      assertSealed(env, newConfig, plan?.env);
      config = newConfig;
      if (config) writeAgentFile("claude.json", config);
      const retry = { baseDelayMs: 5, ...settings?.retry };
      writeAgentFile("settings.json", { quietStartup: true, ...settings, retry });
    },
    spawn(command, args, changes = {}) {
      const changed = changeEnv(env, changes.env);
      assertSealed(changed, config, plan?.env);
      const place = { env: changed, cwd: resolve(cwd, changes.cwd ?? ".") };
      return managed ? spawn(managed.enter, [command, ...args], place) : spawn(command, args, place);
    },
    processes: () => processesWithHome(home),
    close,
    [Symbol.asyncDispose]: close,
  };

  function writeAgentFile(name: string, value: object): void {
    box.write(join(agentDir, name), JSON.stringify(value));
  }

  box.configure(config, options.settings);
  // pi's own Anthropic provider ignores ANTHROPIC_BASE_URL, and pi can fall back to that provider unasked.
  writeAgentFile("models.json", { providers: { anthropic: { baseUrl: server.url, apiKey: MADE_UP_TOKEN } } });
  for (const [path, content] of Object.entries(files)) box.write(path, content);
  return box;
}
