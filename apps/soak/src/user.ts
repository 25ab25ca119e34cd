import { type PiSession, REPO_ROOT, until } from "@pi-claude/testbed";
import type { SubagentOrder } from "./companion.ts";
import type { Dice } from "./dice.ts";
import type { SharedLogin } from "./login.ts";
import type { Model } from "./model.ts";

const MOVES = { prompt: 77, branch: 8, compaction: 8, subagent: 5, renewal: 2 };
const SUBAGENTS = { borrowing: 1, separate: 1, interrupted: 1 };
const RENEWAL_START_MS = 10_000;

interface Surroundings {
  mark: string;
  pi: PiSession;
  model: Model;
  login: SharedLogin;
  dice: Dice;
}

/** Plays the user in one conversation. A move throws when pi's answer to it is wrong. */
export class User {
  readonly counts = { branch: 0, subagent: 0 };
  readonly #around: Surroundings;

  constructor(surroundings: Surroundings) {
    this.#around = surroundings;
  }

  move(): Promise<unknown> {
    return this[this.#around.dice.pick(MOVES)]();
  }

  prompt(): Promise<unknown> {
    return this.#around.pi.prompt(`Go on with ${this.#around.mark}.`);
  }

  async branch(): Promise<void> {
    await this.#around.pi.prompt("/back");
    this.counts.branch++;
  }

  async compaction(): Promise<void> {
    await this.#around.pi.send({ type: "compact" }).catch((error: Error) => {
      if (!/^pi refused compact: (?:Nothing to compact|Already compacted)/.test(error.message)) throw error;
    });
  }

  async subagent(kind = this.#around.dice.pick(SUBAGENTS)): Promise<void> {
    const { mark, pi, model } = this.#around;
    const task = `Help with ${mark}, part ${++this.counts.subagent}.`;
    const answer = model.expectSubagent(task, { stalls: kind === "interrupted" });
    const from = pi.notices.length;
    await pi.prompt(`/subagent ${JSON.stringify({ kind, task, extension: REPO_ROOT } satisfies SubagentOrder)}`);
    const said = pi.notices.slice(from);
    if (!said.includes(answer)) throw new Error(`a ${kind} subagent said ${JSON.stringify(said)}`);
  }

  /** A change of thinking level replaces the spare process. The second change comes when the old token is spent. */
  async renewal(): Promise<void> {
    const { pi, login } = this.#around;
    if (!login.isSettled) return;
    const before = login.renewals;
    login.makeDue();
    await pi.send({ type: "set_thinking_level", level: "high" });
    const giveUpAt = performance.now() + RENEWAL_START_MS;
    await until(
      () => login.renewals > before || performance.now() > giveUpAt,
      "a renewal to start",
      2 * RENEWAL_START_MS,
    );
    await pi.send({ type: "set_thinking_level", level: "medium" });
  }
}
