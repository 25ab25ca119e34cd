import { homedir } from "node:os";
import { type Config, type LoadedConfig, loadConfig } from "../config/index.ts";
import { agentDir } from "../host/host.ts";
import { inTerminal } from "../host/in-terminal.ts";
import { AFTER_START_MS } from "../load.ts";
import type { Notices } from "./notices.ts";
import type { Session } from "./session.ts";
import { sharedState } from "./shared-state.ts";

/** The config that holds in this session, and the transport in use. */
export class Settings {
  readonly places = { agentDir: agentDir(), home: homedir(), env: process.env };
  cwd = process.cwd();
  loaded: LoadedConfig = loadConfig({ ...this.places, cwd: this.cwd });
  readonly #listeners: (() => void)[] = [];

  constructor(session: Session, notices: Notices) {
    session.onStart((ctx) => {
      // A resumed session brings its own folder, and with it another project's config.
      if (ctx.cwd !== this.cwd) this.loaded = loadConfig({ ...this.places, cwd: ctx.cwd });
      this.cwd = ctx.cwd;
      this.#changed();
      const tell = (): void => tellMistakes(this.loaded, notices, ctx.hasUI);
      // The TUI goes on to draw the conversation, which would wipe these or push them off the screen.
      if (inTerminal(ctx)) session.later(tell, AFTER_START_MS);
      else tell();
    });
  }

  get config(): Config {
    return this.loaded.config;
  }

  get transport(): Config["transport"] {
    return sharedState().transport ?? this.config.transport;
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

function tellMistakes({ notices: mistakes, blocked }: LoadedConfig, notices: Notices, hasUI: boolean): void {
  for (const mistake of mistakes) notices.notifyOnce(mistake);
  // Without a UI, the first request says it.
  if (blocked && hasUI) notices.notifyOnce(blocked, "error");
}
