import { EventEmitter } from "node:events";
import type { Core, Settings } from "../session/settings.ts";
import type { Backend, BackendEvents, Hub } from "./backend.ts";
import { CliBackend } from "./cli/cli-backend.ts";
import { createFooter } from "./limits/footer.ts";
import { OAuthBackend } from "./oauth/oauth-backend.ts";

/** The backends of a session. This is the one place that chooses between them. */
export class Backends extends EventEmitter<BackendEvents> implements Hub {
  readonly all: Backend[];
  readonly #settings: Settings;

  constructor(core: Core) {
    super();
    this.#settings = core.settings;
    this.all = [new CliBackend(core, this), new OAuthBackend(core, this)];
    this.on(
      "limits",
      createFooter(core, () => this.current.standing),
    );
  }

  get current(): Backend {
    // The config's schema allows no other name.
    return this.named(this.#settings.transport) as Backend;
  }

  named(name: string): Backend | undefined {
    return this.all.find((backend) => backend.name === name);
  }
}
