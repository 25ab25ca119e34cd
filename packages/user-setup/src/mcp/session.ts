import { setImmediate } from "node:timers/promises";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { Approvals } from "../approvals.ts";
import { printable } from "../files/text.ts";
import { Catalog, type Reading } from "./config/catalog.ts";
import { excludingFlag } from "./config/pi-choices.ts";
import { plainName } from "./config/plugin-servers.ts";
import { ToolGuard } from "./guard/tool-guard.ts";
import { type Overview, rowsOf, troubleTeller } from "./report.ts";
import { Runners } from "./runners.ts";
import { ToolShelf } from "./tools/tool-shelf.ts";
import type { Launch, McpOptions } from "./types.ts";

const NOTHING: Reading = { entries: [], projects: [], brokenFiles: [], faultyLists: [], twins: [], rules: [] };

/** The MCP servers of one pi session. They start when a Claude model is first selected, and run until it ends. */
export class McpSession {
  readonly approvals: Approvals;
  readonly guard: ToolGuard;
  selected = false;
  readonly #pi: ExtensionAPI;
  readonly #catalog: Catalog;
  readonly #options: McpOptions;
  readonly #shelf: ToolShelf;
  readonly #runners: Runners;
  readonly #tell: ReturnType<typeof troubleTeller>;
  /** With `failed`, reading or starting threw, and this holds only that error. */
  #found: Reading & { failed?: true } = NOTHING;
  #off: string | undefined;
  /** Reading the files, and starting or stopping servers, one step at a time. Never rejects. */
  #steps: Promise<void> = Promise.resolve();
  #closing: Promise<void> | undefined;
  #started = false;

  constructor(pi: ExtensionAPI, ctx: ExtensionContext, options: McpOptions) {
    this.#pi = pi;
    this.#options = options;
    this.#shelf = new ToolShelf(pi);
    this.#runners = new Runners(pi, options, () => this.#serverChanged());
    const { pis } = this.#runners;
    this.#catalog = new Catalog(pi, ctx, options, (nameInPi) => pis.names().map(plainName).includes(nameInPi));
    this.guard = new ToolGuard(pi, options, this.#catalog, () => pis.names());
    this.#tell = troubleTeller(options.notify);
    this.approvals = new Approvals(options.agentDir, "mcp");
  }

  /** Follows the choice of model. Does not wait for servers. */
  async select(selected: boolean): Promise<void> {
    const changed = selected !== this.selected;
    this.selected = selected;
    // After a failure of ours, each prompt tries again.
    if (selected && (!this.#started || this.#found.failed)) {
      this.#started = true;
      this.#step(() => this.#read());
    } else if (changed) this.#step(() => this.#run());
    await this.#steps;
    this.#publish();
  }

  /** Gives servers that are starting a short time to get their tools into the next request. */
  async ready(): Promise<void> {
    if (!this.selected) return;
    await this.#step(() => this.#follow());
    await this.#settled();
    this.#publish(true);
  }

  /** Takes up rules that have changed. No server starts or stops. */
  async offerByRules(): Promise<void> {
    await this.guard.hideInPi();
    this.#publish();
  }

  /** Takes up changes to the files and approvals, and says how things then stand. */
  async inspect(): Promise<Overview> {
    await this.#step(() => this.#read());
    await this.#settled();
    this.#publish();
    return { ...this.#overview(), hidden: (name) => this.guard.hiddenOf(name, this.#runners.ours?.servers.get(name)) };
  }

  /** Waits until these have started or failed, however long a prompt would wait. One that has ended starts again. */
  async started(names: string[]): Promise<Overview> {
    await this.#step(() => (this.#started ? this.#follow() : this.#read()));
    const servers = names.flatMap((name) => this.#runners.ours?.servers.get(name) ?? []);
    for (const server of servers) if (server.state.type === "failed" && server.tools.length > 0) server.restart();
    await Promise.allSettled(servers.map(({ settled }) => settled));
    // One that has failed may be on its way to pi's client.
    await this.#steps;
    this.#publish();
    return this.#overview();
  }

  /** The servers that have been started. */
  names(): string[] {
    const { ours, pis } = this.#runners;
    const names = this.#found.entries.map(({ name }) => name);
    return names.filter((name) => (ours?.servers.has(name) || pis.has(name)) && printable(name) === name);
  }

  restart(name?: string): Promise<void> {
    return this.#step(async () => {
      for (const each of name ? [name] : this.#launches().keys()) {
        this.#runners.ours?.restart(each);
        this.#runners.pis.takeBack(each);
      }
      // pi compares its registrations a moment after each change, and must see that these were gone.
      await setImmediate();
      if (!this.#closed) await this.#run();
    });
  }

  offerAgain(): void {
    this.#shelf.forgetOffer();
    this.#publish();
  }

  /** For after the signal has fired. pi's own client ends the servers that it was handed. */
  close(): Promise<void> {
    this.#closing ??= this.#steps.then(() => this.#runners.ours?.close()).catch(() => {});
    return this.#closing;
  }

  /** From then on, pi throws at any use. */
  get #closed(): boolean {
    return this.#options.signal.aborted;
  }

  #step(work: () => Promise<void>): Promise<void> {
    this.#steps = this.#steps
      .then(() => (this.#closed ? undefined : work()))
      .catch((error: NodeJS.ErrnoException) => {
        const detail = `The servers could not be loaded (${error.code ?? error.name}).`;
        const remedy = "If this repeats, install pi-claude again.";
        this.#found = { ...NOTHING, brokenFiles: [{ name: "client", detail, remedy }], failed: true };
      });
    return this.#steps;
  }

  async #read(): Promise<void> {
    const { strictMcpConfig, blocked } = this.#options.settings();
    if (blocked) this.#off = "a mistake in the config";
    else this.#off = strictMcpConfig ? "cli.strictMcpConfig" : excludingFlag(this.#pi, process.argv);
    this.#found = this.#off ? NOTHING : await this.#catalog.read();
    if (!this.#off) await this.guard.refresh();
    if (!this.#closed) await this.#run();
  }

  /** Takes up changed settings, and tries a broken file again. Servers that are running outlast unreadable settings. */
  async #follow(): Promise<void> {
    if (this.#off || this.#found.failed) return;
    if (this.#found.brokenFiles.length > 0) await this.#catalog.read();
    const found = await this.guard.refresh();
    if (found === this.#found || this.#closed) return;
    this.#found = found.unreadable && this.#launches().size > 0 ? { ...found, entries: this.#found.entries } : found;
    await this.#run();
  }

  async #run(): Promise<void> {
    if (this.#started) await this.#runners.run(this.#launches(), this.selected, this.#found.rules);
  }

  #launches(): Map<string, Launch> {
    return new Map(this.#found.entries.flatMap(({ name, plan }) => (plan.type === "run" ? [[name, plan.launch]] : [])));
  }

  async #settled(): Promise<void> {
    await this.#runners.ours?.settled();
    await this.#steps;
  }

  #serverChanged(): void {
    const servers = [...(this.#runners.ours?.servers.values() ?? [])];
    try {
      this.#publish();
      if (servers.some((server) => this.#runners.needsPi(server)))
        this.#step(() => this.#run().then(() => this.#publish()));
    } catch {
      // The session has ended. No handler of pi's is running here, so an error would end pi.
    }
  }

  #overview(): Overview {
    const { ours, pis } = this.#runners;
    const { env, settings } = this.#options;
    const { exposure, blocked } = settings();
    const isMistake = blocked !== undefined;
    return { ...this.#found, off: this.#off, isMistake, servers: ours?.servers, handedOver: pis, exposure, env };
  }

  /** Brings pi's tools up to date, and tells of each kind of trouble once. */
  #publish(waited = false): void {
    if (this.#closed) return;
    const ours = this.selected ? this.#runners.ours : undefined;
    this.#shelf.offer(ours?.tools((server, tool) => this.guard.admit(server, tool)) ?? []);
    if (!this.selected) return;
    // A server that is about to go to pi's client is in no trouble.
    this.#tell(
      rowsOf(this.#overview()).filter(({ server }) => !server || !this.#runners.needsPi(server)),
      waited,
    );
  }
}
