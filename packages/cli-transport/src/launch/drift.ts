import { ClaudeError } from "@pi-claude/wire-protocol";
import type { CliEvent } from "../events.ts";
import type { Advice } from "../settings.ts";
import { nameOf, wayOut } from "../version.ts";

const AS_TEXT = "It now gets the conversation as labelled text, without earlier thinking.";
const NO_SPARES = "No process is started ahead any more, so each step is slower.";

interface Consequence extends Advice {
  /** Completes "Claude Code 2.1.400 ...". */
  words: string;
}

/** What a CLI can be seen to stop obeying while it is in use, and what pi does from then on. */
const DRIFTS = {
  history: { history: "text", words: `did not take the whole conversation. ${AS_TEXT}` },
  "asks at start": { history: "text", words: `asked the model before it was given a prompt. ${AS_TEXT}` },
  "spare asks": { spares: false, words: `asked the model while it was meant to wait. ${NO_SPARES}` },
  "spare hangs": { spares: false, words: `did not finish an empty turn while it waited. ${NO_SPARES}` },
  "spare loses": { spares: false, words: `lost turns that it was sent while it waited. ${NO_SPARES}` },
  count: { words: "does not say how much of the conversation it has loaded, so pi notices only a large loss." },
  "second request": {
    words:
      "asked the model a second time after a reply that was cut off, which counts as usage. " +
      "pi now ends it at such a reply, which may not always be in time.",
  },
  retries: { words: "repeated a failed request by itself, though pi told it not to. That can count as usage." },
  "other model": { words: "also asked a model that pi did not choose, which counts as usage." },
  variables: { words: "refused a change of its variables, so pi's output cap and headers may not apply." },
  "plan report": {
    words:
      "did not report on your plan's limits, so pi cannot stop when usage credits begin to pay. " +
      "To be safe, turn usage credits off in your Claude account.",
  },
  environment: { words: "added its own description of this machine to the conversation, with orders for the model." },
  mirror: { words: "did not hand over what it adds to a request, so every request misses the prompt cache." },
} as const satisfies Record<string, Consequence>;

export type Mechanism = keyof typeof DRIFTS;

/** The process has disobeyed, and its reply is not to be used. A request made in another way can still succeed. */
export class DriftError extends ClaudeError {
  readonly mechanism: Mechanism;
  /** If not, a new process can take the request as it is. */
  readonly needsText: boolean;

  constructor(mechanism: Mechanism) {
    const { words, history }: Consequence = DRIFTS[mechanism];
    // With this code pi asks again, if part of the reply has been shown and so we cannot.
    super("incomplete_reply", `The claude program ${words}`);
    this.mechanism = mechanism;
    this.needsText = history === "text";
  }
}

/** What is known of how the installed version differs from the tested one. It is forgotten when the version changes. */
export class Drift {
  version: string | undefined;
  readonly #seen = new Map<Mechanism, string>();
  readonly #emit: (event: CliEvent) => void;
  readonly #adviceFor: ((version: string | undefined) => Advice | undefined) | undefined;
  #advice: Advice | undefined;

  constructor(emit: (event: CliEvent) => void, adviceFor?: (version: string | undefined) => Advice | undefined) {
    this.#emit = emit;
    this.#adviceFor = adviceFor;
  }

  /** A process has named its version. */
  meet(version: string | undefined): void {
    if (version !== this.version) this.#seen.clear();
    this.version = version;
    this.#advice = this.#adviceFor?.(version);
  }

  /** Tells the user, the first time. */
  report(mechanism: Mechanism): void {
    if (this.#seen.has(mechanism)) return;
    const message = `${nameOf(this.version)} ${DRIFTS[mechanism].words} ${wayOut(this.version)}`;
    this.#seen.set(mechanism, message);
    this.#emit({ type: "drift", mechanism });
    this.#emit({ type: "notice", message });
  }

  has(mechanism: Mechanism): boolean {
    return this.#seen.has(mechanism);
  }

  /** In the words that the user was told. */
  get found(): string[] {
    return [...this.#seen.values()];
  }

  get needsText(): boolean {
    return this.#all.some(({ history }) => history === "text");
  }

  get allowsSpares(): boolean {
    return !this.#all.some(({ spares }) => spares === false);
  }

  get #all(): Advice[] {
    return [this.#advice ?? {}, ...[...this.#seen.keys()].map((mechanism): Consequence => DRIFTS[mechanism])];
  }
}
