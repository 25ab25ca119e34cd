import { homedir } from "node:os";
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { type ClaudeFolder, type CliPlace, claudeFolder } from "@pi-claude/cli-transport/process";
import { type Config, type LoadedConfig, loadConfig } from "../config/index.ts";
import { getAgentDir, isDistrusted } from "../host/host.ts";
import { modeOf } from "../host/terminal.ts";
import type { Notices, Trace } from "./notices.ts";
import { AFTER_START_MS, type Session } from "./session.ts";
import { sharedState } from "./shared-state.ts";

/** What every part of the extension is handed. */
export interface Core {
  pi: ExtensionAPI;
  session: Session;
  settings: Settings;
  notices: Notices;
  trace: Trace;
}

/** The config that holds in this session, and the transport in use. */
export class Settings {
  readonly places = { agentDir: getAgentDir(), home: homedir(), env: process.env };
  cwd = process.cwd();
  loaded: LoadedConfig = loadConfig({ ...this.places, cwd: this.cwd });
  readonly #listeners: (() => void)[] = [];

  constructor(session: Session, notices: Notices) {
    session.onStart((ctx) => {
      // A resumed session brings its own folder, and with it another project's config. And only now does pi
      // say whether it trusts the project.
      const distrusted = isDistrusted(ctx);
      if (ctx.cwd !== this.cwd || distrusted) this.loaded = loadConfig({ ...this.places, cwd: ctx.cwd, distrusted });
      this.cwd = ctx.cwd;
      this.#changed();
      const { afterReload } = sharedState();
      sharedState().afterReload = undefined;
      const tell = (): void => {
        if (afterReload) notices.notify(afterReload, "info");
        tellMistakes(this.loaded, notices, ctx.hasUI);
      };
      // The TUI goes on to draw the conversation, which would wipe these or push them off the screen.
      if (modeOf(ctx) === "tui") session.later(tell, AFTER_START_MS);
      else tell();
    });
  }

  get config(): Config {
    return this.loaded.config;
  }

  get transport(): Config["transport"] {
    return sharedState().transport ?? this.config.transport;
  }

  /** What chose the transport: the command, a variable or a file. Nothing, for the default. */
  get transportSource(): string | undefined {
    return sharedState().transport ? "/claude transport" : this.loaded.sources.transport;
  }

  /** Claude Code's folder, which selects its account. `source` is the key or variable that chose it, if any did. */
  get claudeFolder(): ClaudeFolder & { source?: string } {
    const folder = claudeFolder({ ...this.places, cwd: this.cwd, configDir: this.config.cli.configDir });
    const ours =
      this.loaded.sources["cli.configDir"] === "PI_CLAUDE_CONFIG_DIR" ? "PI_CLAUDE_CONFIG_DIR" : "cli.configDir";
    const sources = { configDir: ours, CLAUDE_CONFIG_DIR: "CLAUDE_CONFIG_DIR", default: undefined };
    return { ...folder, source: sources[folder.chosenBy] };
  }

  /** What decides which `claude` program runs, and on which account. */
  get cliPlace(): CliPlace {
    return { settings: this.config.cli, env: this.places.env, cwd: this.cwd };
  }

  /** Holds until pi exits, and writes no file. */
  switchTransport(transport: Config["transport"]): void {
    sharedState().transport = transport;
    this.#changed();
  }

  /** Called when the config or the transport may have changed. */
  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  #changed(): void {
    for (const listener of this.#listeners) listener();
  }
}

function tellMistakes({ notices: mistakes, blocked, ignored }: LoadedConfig, notices: Notices, hasUI: boolean): void {
  for (const mistake of mistakes) notices.notifyOnce(mistake);
  if (ignored) notices.notifyOnce(ignored);
  // Without a UI, the first request says it.
  if (blocked && hasUI) notices.notifyOnce(blocked, "error");
}
