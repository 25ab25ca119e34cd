import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { ModelServer, RecordedRequest } from "@pi-claude/model-server";
import {
  createSandbox,
  type Host,
  MADE_UP_TOKEN,
  type PiEvent,
  type PiSession,
  REPO_ROOT,
  type Sandbox,
  startPi,
} from "@pi-claude/testbed";
import { isCountdown } from "../fixtures/plan-replies.ts";
import { type Day, type Turn, WINDOWS } from "./day.ts";
import { type Answered, ScriptedModel } from "./model.ts";
import { ScriptedPlan } from "./outages.ts";

/** `anthropic` is pi's own provider, without our extension. */
type Transport = "cli" | "oauth" | "anthropic";

export interface Outcome {
  answered: Answered[];
  /** Every request that got a reply, summaries too. */
  served: RecordedRequest[];
  /** The name of each call of a tool that began. */
  toolRuns: string[];
  compactions: number;
  /** Whether the turn began with a branch whose summary was made. Without one, pi stays where it was. */
  branched: boolean;
  /** The error that the turn ended with. */
  error: string | undefined;
}

const WINDOW_OVERRIDES = Object.fromEntries(
  Object.entries(WINDOWS).map(([id, contextWindow]) => [id, { contextWindow }]),
);

/** One real pi that plays days, on one provider. It is kept from day to day, since a start costs more than a turn. */
export class Player {
  readonly #server: ModelServer;
  readonly #host: Host;
  readonly #transport: Transport;
  readonly #provider: string;
  #box: Sandbox;
  #pi: PiSession;
  #plan = new ScriptedPlan([], false);
  /** Of this turn, from each pi that has had a part in it. */
  #events: PiEvent[] = [];
  /** What the user is doing about a wait. */
  #reaction: Promise<void> | undefined;
  #isWaiting = false;
  #followUp = "";

  constructor(server: ModelServer, host: Host, transport: Transport) {
    this.#server = server;
    this.#host = host;
    this.#transport = transport;
    this.#provider = transport === "anthropic" ? "anthropic" : "claude";
  }

  async open(): Promise<void> {
    this.#box = await createSandbox({
      server: this.#server,
      config: this.#configWith(false),
      plan: this.#transport === "cli",
    });
    const anthropic = { baseUrl: this.#server.url, apiKey: MADE_UP_TOKEN, modelOverrides: WINDOW_OVERRIDES };
    this.#box.write(join(this.#box.agentDir, "models.json"), JSON.stringify({ providers: { anthropic } }));
    await this.#start();
  }

  async close(): Promise<void> {
    await this.#box?.close();
  }

  async beginDay({ compacts }: Day, waitForReset = false): Promise<void> {
    this.#box.configure(this.#configWith(waitForReset), { compaction: { enabled: compacts } });
    this.#box.write("AGENTS.md", "Work well.");
    await this.#pi.send({ type: "new_session" });
  }

  async play(day: Day, number: number, plan = new ScriptedPlan([], false)): Promise<Outcome> {
    const turn = day.turns[number];
    const model = new ScriptedModel(day, number, {
      steer: (message) => this.#pi.send({ type: "steer", message }),
      abort: () => this.#abort(),
    });
    this.#plan = plan;
    this.#followUp = model.text(`followup${number}`, 40);
    this.#server.script = (request) => plan.answer(request, model, () => this.#queueFollowUp());
    this.#pi.events.length = 0;
    this.#events = [];
    // Opening a copied session puts pi back on the model of its command line.
    if (turn.before === "compact" || turn.before === "branchWithSummary") await this.#choose(turn);
    await this.#before(turn, number);
    const branched = turn.before === "branchWithSummary" && model.summaries.length > 0;
    await this.#choose(turn);
    if (turn.note) await this.#command("note", model.text(`note${number}`, turn.note));
    model.isPrompted = true;
    await this.#work(model.text(`prompt${number}`, turn.prompt), turn);
    const events = this.#events;
    const last = events.findLast(({ type, message }) => type === "message_end" && message.role === "assistant");
    return {
      answered: model.answered,
      served: model.served,
      toolRuns: events.flatMap(({ type, args }) => (type === "tool_execution_start" ? args.name : [])),
      branched,
      compactions: events.filter(({ type, result }) => type === "compaction_end" && result).length,
      error: last?.message.errorMessage,
    };
  }

  /** Empties pi's queue of steering messages, which a session file does not hold. pi 0.73 has no command for that. */
  async dropQueue(): Promise<void> {
    const { pendingMessageCount, sessionFile } = await this.#pi.send({ type: "get_state" });
    if (pendingMessageCount > 0) await this.#pi.send({ type: "switch_session", sessionPath: sessionFile });
  }

  /** Goes on from a copy of the other's session, as if its replies had come through this provider. */
  async adopt(other: Player): Promise<void> {
    const copy = readFileSync(await other.#sessionFile(), "utf8")
      .replaceAll(other.#box.cwd, this.#box.cwd)
      .replaceAll('"provider":"claude"', '"provider":"anthropic"')
      .replaceAll('"api":"claude"', '"api":"anthropic-messages"');
    const sessionPath = this.#box.write(join(this.#box.home, `copy-${performance.now()}.jsonl`), copy);
    await this.#pi.send({ type: "switch_session", sessionPath });
  }

  async #before({ before }: Turn, number: number): Promise<void> {
    if (before === "editInstructions") this.#box.write("AGENTS.md", `Work well. fact-rule${number}-head`);
    if (before === "reload" || before === "editInstructions") await this.#command("reload");
    if (before.startsWith("branch")) await this.#command("branch", before === "branchWithSummary");
    // There may be nothing to compact, or the summary may be refused.
    if (before === "compact") await this.#pi.send({ type: "compact" }).catch(() => {});
    if (before === "restart") await this.#restart();
  }

  /** Sends the prompt, and `/claude wait` as long as a spent plan has ended the run. */
  async #work(prompt: string, turn: Turn): Promise<void> {
    const file = await this.#sessionFile();
    for (let message = prompt, tries = 0; tries <= 2 * turn.steps.length; message = "/claude wait", tries++) {
      await this.#pi.prompt(message).catch((error) => {
        if (this.#plan.outage?.leftBy !== "kill") throw error;
      });
      await this.#reaction;
      const { outage } = this.#plan;
      if (!outage) return;
      if (outage.leftBy === "reload") await this.#command("reload");
      if (outage.leftBy === "restart") await this.#restart();
      if (outage.leftBy === "kill") await this.#start(["--session", file]);
      if (outage.leftBy) await this.#choose(turn);
      outage.leftBy = undefined;
    }
    throw new Error(`/claude wait did not wait: ${this.#pi.notices.at(-1)}`);
  }

  /** Does what the outage holds for the wait. Unless that ends the run, the reset follows. */
  async #meetWait(): Promise<void> {
    const { outage } = this.#plan;
    if (!outage || outage.leftBy) return;
    const { meanwhile } = outage;
    outage.meanwhile = "nothing";
    // While pi compacts ahead of a prompt, the session does not hold that prompt yet.
    const mayLeave = this.#events.some(({ type }) => type === "agent_start");
    if (meanwhile === "followUp") await this.#queueFollowUp();
    else if (mayLeave && meanwhile !== "nothing" && meanwhile !== "spentAgain") {
      this.#plan.timesLeft++;
      outage.leftBy = meanwhile;
      return meanwhile === "kill" ? this.#pi.kill() : this.#abort();
    }
    if (meanwhile === "spentAgain") outage.by = "refusal";
    else this.#plan.outage = undefined;
    // It stands for the reset, and needs no clock.
    await this.#pi.send({ type: "prompt", message: "/claude lift" });
  }

  #queueFollowUp(): Promise<unknown> {
    return this.#pi.send({ type: "prompt", message: this.#followUp, streamingBehavior: "followUp" });
  }

  async #restart(): Promise<void> {
    const file = await this.#sessionFile();
    await this.#pi.close();
    await this.#start(existsSync(file) ? ["--session", file] : []);
  }

  #hear(event: PiEvent): void {
    if (event.type !== "message_update") this.#events.push(event);
    if (event.type === "tool_execution_start" && event.args.hangs) this.#abort();
    // The countdown is drawn anew as time passes, and is taken down when a wait ends.
    if (event.method !== "setStatus" || event.statusKey !== "claude") return;
    if (isCountdown(event) && !this.#isWaiting) this.#reaction = this.#meetWait();
    this.#isWaiting = isCountdown(event);
  }

  async #choose({ model, level, tools }: Turn): Promise<void> {
    const state = await this.#pi.send({ type: "get_state" });
    const isChosen = state.model.id === model && state.model.provider === this.#provider;
    if (!isChosen) await this.#pi.send({ type: "set_model", provider: this.#provider, modelId: model });
    if (!isChosen || state.thinkingLevel !== level) await this.#pi.send({ type: "set_thinking_level", level });
    await this.#command("tools", tools);
  }

  async #start(args: string[] = []): Promise<void> {
    const extensions = [...(this.#provider === "claude" ? [REPO_ROOT] : []), join(import.meta.dirname, "extension.ts")];
    const onEvent = (event: PiEvent) => this.#hear(event);
    this.#isWaiting = false;
    const options = { provider: this.#provider, extensions, args, onEvent, keepUpdates: false, timeoutMs: 170_000 };
    this.#pi = await startPi(this.#box, this.#host, options);
  }

  #abort(): void {
    // If pi has died, the turn that is waiting for it says so.
    this.#pi.send({ type: "abort" }).catch(() => {});
  }

  async #command(name: string, input: unknown = null): Promise<void> {
    await this.#pi.send({ type: "prompt", message: `/day ${JSON.stringify([name, input])}` });
  }

  /** What differs between two sandboxes. */
  get root(): string {
    return dirname(this.#box.cwd);
  }

  async #sessionFile(): Promise<string> {
    return (await this.#pi.send({ type: "get_state" })).sessionFile;
  }

  #configWith(waitForReset: boolean): object {
    const ours = { transport: this.#transport, models: WINDOW_OVERRIDES, cli: { prewarm: false, waitForReset } };
    return this.#provider === "claude" ? ours : {};
  }
}
