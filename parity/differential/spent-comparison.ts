import {
  firstDifference,
  type ModelServer,
  type ModelServerOptions,
  type RecordedRequest,
  requestText,
  startModelServer,
} from "@pi-claude/model-server";
import type { Host } from "@pi-claude/testbed";
import type { MessagesRequest } from "@pi-claude/wire-protocol";
import { TURNS, takeSizes } from "./comparison.ts";
import { type Day, modelsOf, planDay, WINDOWS } from "./day.ts";
import { factsIn, lacking } from "./facts.ts";
import { isSummary } from "./model.ts";
import { type Outage, planOutages, ScriptedPlan } from "./outages.ts";
import { type Outcome, Player } from "./player.ts";

export interface SpentTally {
  problems: string[];
  /** Requests that were the same on both days. */
  compared: number;
  toolRuns: number;
  outages: number;
  /** Outages in which the user left the wait, by Esc, a reload, a restart or a kill. */
  takenUp: number;
  followUps: number;
  /** Days that were ended early, for one of the two exceptions. */
  letOff: number;
}

/** Plays a random day twice on `cli`: with a plan that is spent again and again, and with one that never is. */
export class SpentComparison {
  readonly #host: Host;
  readonly #limits: ModelServerOptions = {};
  #servers: ModelServer[] = [];
  #players: Player[] = [];

  constructor(host: Host) {
    this.#host = host;
  }

  async open(): Promise<void> {
    this.#servers = await Promise.all([startModelServer(this.#limits), startModelServer(this.#limits)]);
    this.#players = this.#servers.map((server) => new Player(server, this.#host, "cli"));
    await Promise.all(this.#players.map((player) => player.open()));
  }

  async close(): Promise<void> {
    await Promise.all(this.#players.map((player) => player.close()));
    await Promise.all(this.#servers.map((server) => server.close()));
  }

  /** `log` is given a line for each turn. The day ends at its first problem, since the sessions then differ. */
  async play(seed: number, { turns = TURNS, log = (_line: string) => {} } = {}): Promise<SpentTally> {
    const day = repeatable(planDay(seed, modelsOf(this.#host), turns));
    const outages = planOutages(seed, day);
    const contextWindow = (model: string): number => WINDOWS[model];
    Object.assign(this.#limits, { bytesPerToken: day.bytesPerToken, contextWindow });
    await Promise.all(this.#players.map((player) => player.beginDay(day, outages.waits)));
    log(JSON.stringify({ ...day, turns: undefined, waits: outages.waits }));

    const tally: SpentTally = {
      problems: [],
      compared: 0,
      toolRuns: 0,
      outages: 0,
      takenUp: 0,
      followUps: 0,
      letOff: 0,
    };
    for (const [number, turn] of day.turns.entries()) {
      log(`turn ${number} ${JSON.stringify({ ...turn, outages: outages.turns[number] })}`);
      const plans = [false, true].map((isEverSpent) => new ScriptedPlan(outages.turns[number], isEverSpent));
      const [calm, spent] = await Promise.all(this.#players.map((player, at) => player.play(day, number, plans[at])));
      const { begun, overspent, timesLeft } = plans[1];
      for (const [at, server] of this.#servers.entries()) log(`  ${at ? "spent" : "calm "}: ${takeSizes(server)}`);
      const lostWork = overspent > 0 ? "a request went to usage credits" : workDifference(calm, spent);
      const problem = lostWork ?? this.#requestDifference(calm, spent);
      const isExcepted = startsAfresh(begun, calm) || (timesLeft > 0 && compactsLater(calm, spent));
      if (problem && !lostWork && isExcepted) return { ...tally, letOff: 1 };
      if (problem) return { ...tally, problems: [`seed ${seed}, turn ${number}: ${problem}`] };
      tally.compared += spent.served.length;
      tally.toolRuns += spent.toolRuns.length;
      tally.outages += begun.length;
      tally.takenUp += timesLeft;
      tally.followUps += begun.filter(({ meanwhile }) => meanwhile === "followUp").length;
      await Promise.all(this.#players.map((player) => player.dropQueue()));
    }
    return tally;
  }

  #requestDifference(calm: Outcome, spent: Outcome): string | undefined {
    const [expected, found] = [calm, spent].map(({ served }, at) =>
      inOneOrder(served).map((request) => comparable(request, this.#players[at].root)),
    );
    for (const [at, request] of expected.entries()) {
      if (!found[at]) return `request ${at} was never answered: ${spent.error}`;
      const difference = firstDifference(request, found[at]) ?? firstDifference(found[at], request);
      if (difference) return `request ${at} differs at ${difference}`;
    }
    return found.length > expected.length
      ? `${found.length} requests were answered, not ${expected.length}`
      : undefined;
  }
}

function workDifference(calm: Outcome, spent: Outcome): string | undefined {
  const [steps, expected] = [spent.answered.length, calm.answered.length];
  if (steps !== expected) return `${steps} steps were answered, not ${expected}: ${spent.error ?? calm.error}`;
  const isOnce = new Set(spent.toolRuns).size === spent.toolRuns.length;
  if (isOnce && String(spent.toolRuns) === String(calm.toolRuns)) return undefined;
  return `the tools ran as ${spent.toolRuns}, not ${calm.toolRuns}`;
}

/** While requests are being cut, a reload or a new pi starts afresh: it tries a summary again, or cuts elsewhere. */
function startsAfresh(outages: Outage[], { served }: Outcome): boolean {
  const wasCut = served.some((request) => !isSummary(request) && /omitted (?:here )?to fit/.test(requestText(request)));
  return wasCut && outages.some(({ meanwhile }) => /reload|restart|kill/.test(meanwhile));
}

/** If the user leaves the wait of a compaction, pi may send the next step first. That must then hold no less. */
function compactsLater(calm: Outcome, spent: Outcome): boolean {
  const at = calm.answered.findIndex(
    ({ summaries }, step) => summaries.length > spent.answered[step]?.summaries.length,
  );
  return at >= 0 && lacking(spent.answered[at].facts, calm.answered[at].facts, false).length === 0;
}

/**
 * Leaves out what makes even two calm days differ: an abort or a failed summary races with other work. Also leaves out
 * a server that takes less than it says, since a restart forgets that lesson whether or not a plan was spent.
 */
function repeatable(day: Day): Day {
  const turns = day.turns.map((turn) => ({
    ...turn,
    firstSummaryFails: false,
    steps: turn.steps.map((step) => ({
      ...step,
      fault: step.fault.startsWith("too") ? "none" : step.fault,
      user: step.user === "abortsReply" ? "waits" : step.user,
    })),
  }));
  return { ...day, served: 1, maxBytes: undefined, turns };
}

/** pi 0.73 asks for the two parts of a summary at once. */
function inOneOrder(served: RecordedRequest[]): RecordedRequest[] {
  let turns = 0;
  const places = new Map(served.map((request) => [request, isSummary(request) ? turns + 0.5 : ++turns]));
  const wordsOf = ({ body }: RecordedRequest): string => String([...factsIn(JSON.stringify(body))]);
  return served.toSorted((a, b) => places.get(a) - places.get(b) || wordsOf(a).localeCompare(wordsOf(b)));
}

/** Without what is random: the sandbox's folder, the ids of tool calls, and signatures. */
function comparable({ body }: RecordedRequest, root: string): MessagesRequest {
  const json = JSON.stringify(body).replaceAll(root, "");
  return JSON.parse(json.replace(/toolu_\w+/g, "toolu").replace(/"signature":"[^"]*"/g, '"signature":""'));
}
