import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type ModelServer, type ModelServerOptions, type Reply, startModelServer } from "@pi-claude/model-server";
import {
  createSandbox,
  type PiEvent,
  type PiOptions,
  type PiSession,
  REPO_ROOT,
  runPi,
  type Sandbox,
  type SandboxOptions,
  type SessionOptions,
  startPi,
} from "@pi-claude/testbed";
import { expect } from "vitest";
import { oneLine, replies } from "./inspect.ts";
import type { Place } from "./places.ts";
import { writeSession } from "./session-file.ts";

export interface SceneOptions extends Omit<SandboxOptions, "server"> {
  server?: ModelServerOptions;
  /** For each pi that the scene starts. */
  pi?: SessionOptions;
  /** Further extensions, by their names in `fixtures/`. */
  fixtures?: string[];
  /** Sees the sandbox before any pi starts. */
  prepare?: (box: Sandbox) => unknown;
}

export const fixture = (name: string): string => join(import.meta.dirname, "../fixtures", name);

/** A model server, a sandbox, and the pi that runs in it. Its functions can be taken off it by destructuring. */
export class Scene {
  server: ModelServer;
  box: Sandbox;
  /** The pi that was started last. */
  pi: PiSession;
  /** The server's options. A change in `contextWindow` or `bytesPerToken` holds from the next request. */
  readonly limits: ModelServerOptions = {};
  /** How many replies were queued, through `ask`, `during` or `server.reply`. */
  scripted = 0;
  readonly #place: Place;
  readonly #options: SceneOptions;

  constructor(place: Place, options: SceneOptions = {}) {
    this.#place = { transport: "cli", ...place };
    this.#options = options;
  }

  async open(): Promise<void> {
    const { server, pi: _pi, fixtures: _fixtures, prepare, config, env, ...sandbox } = this.#options;
    this.server = await startModelServer(Object.assign(this.limits, server));
    const queue = this.server.reply;
    this.server.reply = (...scripted) => {
      this.scripted += scripted.length;
      queue(...scripted);
    };
    this.box = await createSandbox({
      server: this.server,
      plan: this.#place.transport === "cli",
      config: this.#config(config),
      env: { PI_CLAUDE_DEBUG: "1", ...env },
      ...sandbox,
    });
    await prepare?.(this.box);
  }

  async close(): Promise<void> {
    await this.box?.close();
    await this.server?.close();
  }

  /** Starts pi in RPC mode, with the probe extension. */
  start = async (options?: SessionOptions): Promise<PiSession> => {
    this.pi = await startPi(this.box, this.#place.host, this.#piOptions(["probe.ts"], options));
    return this.pi;
  };

  restart = (options?: SessionOptions): Promise<PiSession> => this.pi.close().then(() => this.start(options));

  /** Runs another pi to its end, such as `pi -p`. */
  run = (args: string[], options?: PiOptions) => runPi(this.box, this.#place.host, args, this.#piOptions([], options));

  /** Prompts, and checks that the model was asked once for each scripted reply. */
  ask = (prompt: string, ...scripted: Reply[]) => this.during(() => this.pi.prompt(prompt), ...scripted);

  /** The same check around any action. A test that sets `server.script` counts the requests itself. */
  during = async (action: () => Promise<unknown>, ...scripted: Reply[]) => {
    const { pi, server } = this;
    const [firstEvent, firstNotice, firstRequest] = [pi.events.length, pi.notices.length, server.requests.length];
    server.reply(...scripted);
    const result = await action();
    await pi.settled();
    const [events, notices] = [pi.events.slice(firstEvent), pi.notices.slice(firstNotice)];
    if (!server.script) this.expectCount(replies(events).flatMap(({ errorMessage }) => errorMessage ?? []));
    return { result, events, notices, replies: replies(events), requests: server.requests.slice(firstRequest) };
  };

  /** No request was refused, and there was one for each scripted reply. */
  expectCount = (errors: string[] = []): void => {
    expect(this.refusals()).toEqual([]);
    expect(this.server.requests.length, `model requests (errors: ${errors.join("; ") || "none"})`).toBe(this.scripted);
  };

  refusals = (): string[] => this.server.requests.flatMap(({ refusal }) => refusal?.message ?? []);

  /** Sends a prompt, and resolves with the first event that matches while pi goes on. */
  begin = async (message: string, predicate: (event: PiEvent) => unknown): Promise<PiEvent> => {
    const from = this.pi.events.length;
    await this.pi.send({ type: "prompt", message });
    return this.pi.waitFor(predicate, from);
  };

  /** Runs `/claude <args>`, and gives its report on one line. */
  claude = async (args = ""): Promise<string> => {
    const from = this.pi.notices.length;
    await this.pi.send({ type: "prompt", message: `/claude ${args}`.trim() });
    return oneLine(this.pi.notices.slice(from).at(-1) ?? "(no output)");
  };

  /** Runs an action of `fixtures/probe.ts`, and gives its result. */
  probe = async (action: string, input: unknown = null) => {
    const isAnswer = ({ statusKey }: PiEvent): boolean => statusKey === "probe";
    const answer = JSON.parse((await this.begin(`/probe ${JSON.stringify([action, input])}`, isAnswer)).statusText);
    if (answer.error) throw new Error(answer.error);
    return answer.value;
  };

  reload = async (): Promise<void> => void (await this.pi.prompt("/probe-reload"));

  /** Lays keys over the scene's `claude.json` and pi's settings. pi reads them at a reload or in another session. */
  configure = ({ config, settings }: Pick<SceneOptions, "config" | "settings"> = {}): void => {
    const base = this.#options;
    const cli = base.config?.cli && { cli: { ...base.config.cli, ...config?.cli } };
    this.box.configure(this.#config({ ...base.config, ...config, ...cli }), { ...base.settings, ...settings });
  };

  /** Switches pi to a session that holds these messages, and gives the path of its file. */
  openSession = async (messages: object[] = []): Promise<string> => {
    const sessionPath = writeSession(this.box, messages);
    await this.pi.send({ type: "switch_session", sessionPath });
    return sessionPath;
  };

  /** The debug log. */
  steps = () => {
    const lines = readFileSync(join(this.box.agentDir, "claude-debug.log"), "utf8").trim().split("\n");
    return lines.map((line) => JSON.parse(line));
  };

  /** Whether each CLI process that served a request was a spare, and its pid. */
  served = (): { warm: boolean; pid: number }[] => this.steps().filter(({ step }) => step === "process");

  #config(config?: object): object {
    const { transport } = this.#place;
    return { ...(transport !== "anthropic" && { transport }), ...config };
  }

  #piOptions(fixtures: string[], options?: SessionOptions): SessionOptions {
    const ours = this.#place.transport !== "anthropic";
    const others = [...fixtures, ...(this.#options.fixtures ?? [])].map(fixture);
    const extensions = ours ? [REPO_ROOT, ...others] : others;
    return { provider: ours ? "claude" : "anthropic", extensions, ...this.#options.pi, ...options };
  }
}
