import { type ModelServer, type ModelServerOptions, startModelServer } from "@pi-claude/model-server";
import type { Host } from "@pi-claude/testbed";
import { modelsOf, planDay, WINDOWS } from "./day.ts";
import { judge, type Verdict } from "./judge.ts";
import { Player } from "./player.ts";

export type Tally = Omit<Verdict, "parted"> & { compactions: number };

export const TURNS = 10;

/**
 * Plays random days on pi's own Anthropic provider and on one of our transports, turn by turn. Where we get further,
 * pi's provider goes on from a copy of our session. So each turn starts level, and ours keeps all that it has learned.
 */
export class Comparison {
  readonly #host: Host;
  readonly #transport: "cli" | "oauth";
  readonly #limits: ModelServerOptions = {};
  #server: ModelServer;
  #ours: Player;
  #theirs: Player;

  constructor(host: Host, transport: "cli" | "oauth") {
    this.#host = host;
    this.#transport = transport;
  }

  async open(): Promise<void> {
    // One server, since a copied session holds thinking that it has signed.
    this.#server = await startModelServer(this.#limits);
    this.#ours = new Player(this.#server, this.#host, this.#transport);
    this.#theirs = new Player(this.#server, this.#host, "anthropic");
    await Promise.all([this.#ours.open(), this.#theirs.open()]);
  }

  async close(): Promise<void> {
    await Promise.all([this.#ours?.close(), this.#theirs?.close()]);
    await this.#server?.close();
  }

  /** `log` is given a line for each turn. */
  async play(seed: number, { turns = TURNS, log = (_line: string) => {} } = {}): Promise<Tally> {
    const day = planDay(seed, modelsOf(this.#host), turns);
    const contextWindow = (model: string): number => WINDOWS[model] * day.served;
    Object.assign(this.#limits, { bytesPerToken: day.bytesPerToken, contextWindow });
    await Promise.all([this.#ours.beginDay(day), this.#theirs.beginDay(day)]);
    log(JSON.stringify({ ...day, turns: undefined }));

    const tally: Tally = { problems: [], compared: 0, rescued: 0, nearLimit: 0, promptKept: 0, compactions: 0 };
    for (const [number, turn] of day.turns.entries()) {
      log(`turn ${number} ${JSON.stringify(turn)}`);
      const theirs = await this.#theirs.play(day, number);
      log(`  pi:   ${takeSizes(this.#server)} ${theirs.error ?? ""}`);
      const ours = await this.#ours.play(day, number);
      log(`  ours: ${takeSizes(this.#server)} ${ours.error ?? ""}`);
      const verdict = judge(day, number, ours, theirs, this.#transport === "cli");
      tally.problems.push(...verdict.problems.map((problem) => `seed ${seed}, ${problem}`));
      for (const key of ["compared", "rescued", "nearLimit", "promptKept"]) tally[key] += verdict[key];
      tally.compactions += ours.compactions;
      if (!verdict.parted) continue;
      await this.#ours.dropQueue();
      await this.#theirs.adopt(this.#ours);
    }
    return tally;
  }
}

/** The size of each request since the last call: `s` marks a summary request, and `x` one that was refused. */
export function takeSizes(server: ModelServer): string {
  const sizes = server.requests.splice(0).map(({ body, usage, refusal }) => {
    const tokens = usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens;
    return `${body.tools?.length ? "" : "s"}${tokens || `x(${refusal?.message.slice(0, 50) ?? "scripted"})`}`;
  });
  return sizes.join(" ");
}
