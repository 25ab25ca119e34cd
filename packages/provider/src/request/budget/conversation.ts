import type { BudgetState } from "@pi-claude/context-budget";

/**
 * Where a conversation stands on the way from a whole request to a cut one.
 *
 *     whole --refused--> handedOver --compacted--> summarised --refused--> cut
 *
 * - `whole`: requests go out whole. A refusal for size is handed to pi, which compacts and asks again.
 * - `handedOver`: pi has that refusal. A request in this phase means that the compaction failed.
 * - `summarised`: pi has compacted, and will not do so again for this request.
 * - `cut`: requests leave out text, until the user's next message gives a summary another chance.
 */
type Phase = "whole" | "handedOver" | "summarised" | "cut";

export interface Size {
  model: string;
  /** With the reply, and with what the request left out. */
  tokens: number;
  /** The estimate of the uncut request. Unlike `tokens`, it does not move with the bias. */
  estimate: number;
}

/** One failure can be bad luck. After this many in a row, a refusal is answered with a cut. */
const FAILED_SUMMARIES = 2;

/** pi's compaction keeps this many recent tokens, so it can reach nothing new until as many more have come. */
const KEPT_BY_PI = 20_000;

/** The budget's state machine for one of pi's sessions. */
export class Conversation {
  /** What the library knows, for each transport and model. */
  readonly states = new Map<string, BudgetState>();
  /** As of the latest request. */
  size: Size | undefined;
  /** The timestamp of the newest message that was given up as too large. Later messages begin a new turn. */
  gaveUpAt: number | undefined;
  /** What the user has been told. */
  readonly told = new Set<"omitted" | "bytes" | "window">();
  /** Notices to repeat once pi has redrawn its terminal after a summary, which wipes them. */
  readonly toRetell = new Set<string>();

  #phase: Phase = "whole";
  #failedSummaries = 0;
  #spokeAt = 0;
  #keepsNewestTurn = false;
  #isDue = false;
  /** The estimate that a compaction could not get under, or `"unknown"` until the next request shows it. */
  #irreducible: number | "unknown" | undefined;

  /** Whether a refusal for size would still make pi compact and ask again. */
  get mayHandOver(): boolean {
    return this.#phase === "whole" && this.#failedSummaries < FAILED_SUMMARIES;
  }

  /** Whether this request is pi's second try, after the compaction with which it answered a refusal. */
  get isSecondTry(): boolean {
    return this.#phase === "summarised";
  }

  /** Whether summaries have failed so often that the next refusal would be answered with a cut. */
  get summariesKeepFailing(): boolean {
    return this.#failedSummaries + (this.#phase === "handedOver" ? 1 : 0) >= FAILED_SUMMARIES;
  }

  /** Whether the compaction that is about to begin has to leave the user's unanswered messages as they are. */
  get keepsNewestTurn(): boolean {
    return this.#phase === "handedOver" && this.#keepsNewestTurn;
  }

  /** A request begins. `spokeAt` is the timestamp of the user's last message in it. */
  requested(spokeAt: number): void {
    if (this.#phase === "handedOver") this.#failedSummaries++;
    if (spokeAt > this.#spokeAt) this.#phase = "whole";
    else if (this.#phase === "handedOver") this.#phase = "cut";
    this.#spokeAt = Math.max(spokeAt, this.#spokeAt);
    this.toRetell.clear();
  }

  /** pi is shown a refusal for size. */
  handedOver({ keepsNewestTurn, now }: { keepsNewestTurn: boolean; now: number }): void {
    // After its compaction, pi may give an extension's message a later timestamp. That is still no new message.
    this.#spokeAt = Math.max(now, this.#spokeAt);
    this.#phase = "handedOver";
    this.#keepsNewestTurn = keepsNewestTurn;
  }

  answered({ wasCut }: { wasCut: boolean }): void {
    this.#phase = wasCut ? "cut" : "whole";
    if (!wasCut) this.#failedSummaries = 0;
  }

  /** `compactAt` is the size from which the guard is to compact when the run ends, if there is one. */
  measured(size: Size, compactAt: number | undefined): void {
    const isOver = compactAt !== undefined && size.tokens >= compactAt;
    if (this.#irreducible === "unknown") this.#irreducible = isOver ? size.estimate : undefined;
    const hasGrown = this.#irreducible === undefined || size.estimate >= this.#irreducible + KEPT_BY_PI;
    this.size = size;
    // Whoever sets a lower `compactAt` has told pi to keep less.
    this.#isDue = isOver && (hasGrown || compactAt <= KEPT_BY_PI);
  }

  /** Whether the guard is to compact now. It is asked once. */
  takeDue(): boolean {
    const isDue = this.#isDue;
    this.#isDue = false;
    return isDue;
  }

  compacted(): void {
    this.#replaceHistory(this.#phase === "handedOver" ? "summarised" : "whole");
    this.#failedSummaries = 0;
    this.#irreducible = "unknown";
  }

  /** The user cancelled the guard's compaction, or there was nothing to compact. */
  notCompacted(): void {
    this.#irreducible = "unknown";
  }

  branched(): void {
    this.#replaceHistory("whole");
    this.#irreducible = undefined;
  }

  #replaceHistory(phase: Phase): void {
    this.#phase = phase;
    this.size = undefined;
    this.#isDue = false;
  }
}

/** What is learned under a narrowed window is kept apart, so that it ends with the narrowing. */
export function stateKey(transport: string, model: { id: string }, isNarrowed: boolean): string {
  return `${transport} ${model.id}${isNarrowed ? " narrowed" : ""}`;
}

/** Subagents come and go without a word, so only the latest conversations are kept. */
const KEPT = 32;

export class Conversations {
  readonly #bySession = new Map<string, Conversation>();

  get(sessionId: string): Conversation {
    const conversation = this.#bySession.get(sessionId) ?? new Conversation();
    this.#bySession.delete(sessionId);
    this.#bySession.set(sessionId, conversation);
    for (const oldest of [...this.#bySession.keys()].slice(0, -KEPT)) this.#bySession.delete(oldest);
    return conversation;
  }
}
