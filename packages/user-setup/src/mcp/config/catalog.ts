import { setTimeout as sleep } from "node:timers/promises";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { watchPlugins } from "../../plugins/find-plugins.ts";
import { ClaudeSettings, type SettingsFile } from "../../settings/claude-settings.ts";
import { type Rule, rulesIn } from "../../settings/permission-rules.ts";
import type { McpOptions } from "../types.ts";
import { type Found, findServers } from "./find-servers.ts";
import { piServers } from "./pi-choices.ts";

export interface Reading extends Found {
  rules: Rule[];
}

/** Before each further try at a file that another program may be writing. */
const PAUSES_MS = [100, 400];

/** What Claude Code's files say about MCP in pi's working folder. Nothing is read until somebody asks. */
export class Catalog {
  readonly #find: () => Promise<{ found: Found; files: readonly SettingsFile[] }>;
  readonly #files: () => readonly SettingsFile[];
  readonly #signal: AbortSignal;
  #latest: Promise<Reading> | undefined;
  #readFrom: readonly SettingsFile[] | undefined;
  #knownRules: Rule[] = [];

  constructor(pi: ExtensionAPI, ctx: ExtensionContext, options: McpOptions, isHandedOver: (name: string) => boolean) {
    let settings: ClaudeSettings | undefined;
    let watch: ReturnType<typeof watchPlugins> | undefined;
    const opened = (): ClaudeSettings => {
      settings ??= new ClaudeSettings({ ...options, cwd: ctx.cwd, configDir: options.settings().configDir });
      return settings;
    };
    this.#signal = options.signal;
    this.#files = () => opened().files();
    this.#find = async () => {
      const namesInPi = await piServers(pi, ctx, options, isHandedOver);
      const files = this.#files();
      watch ??= watchPlugins(opened(), options);
      const plugins = options.settings().plugins ? (options.plugins?.(ctx) ?? watch()).plugins : [];
      return { files, found: await findServers(ctx.cwd, options, files, namesInPi, plugins) };
    };
  }

  /** The same reading as before, unless a settings file has changed or one that may hold a guard could not be read. */
  async current(): Promise<Reading> {
    const latest = await this.#latest?.catch(() => undefined);
    return latest && !latest.unreadable && this.#files() === this.#readFrom ? latest : this.read();
  }

  read(): Promise<Reading> {
    this.#latest = this.#read(this.#latest ? [] : PAUSES_MS);
    return this.#latest;
  }

  async #read([pause, ...later]: number[]): Promise<Reading> {
    const { files, found } = await this.#find();
    if (pause && found.brokenFiles.length > 0) {
      await sleep(pause, undefined, { signal: this.#signal });
      return this.#read(later);
    }
    // The rules that a file had hold until it can be read again.
    const isLost = ({ file }: Rule): boolean => files.some(({ path, problem }) => problem && path === file.path);
    this.#knownRules = [...rulesIn(files), ...this.#knownRules.filter(isLost)];
    this.#readFrom = files;
    return { ...found, rules: this.#knownRules };
  }
}
