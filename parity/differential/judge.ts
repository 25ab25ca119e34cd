import type { RecordedRequest } from "@pi-claude/model-server";
import { type Day, FURTHER_TOOLS, WINDOWS } from "./day.ts";
import { lacking } from "./facts.ts";
import type { Answered } from "./model.ts";
import type { Outcome } from "./player.ts";

export interface Verdict {
  problems: string[];
  /** Requests that were answered on both providers. */
  compared: number;
  /** Requests that were answered only on ours. */
  rescued: number;
  /** Requests of ours that lack something because the `claude` program's additions took them over a limit. */
  nearLimit: number;
  /** Requests of ours that lack something because they hold a prompt that pi's provider has only summarised. */
  promptKept: number;
  /** Whether the two sessions now differ for a good reason, so that they cannot be compared any further. */
  parted: boolean;
}

/** The most that the `claude` program's notes and tool names add to a request in these days. */
const CLI_ADDS = { tokens: 1000, bytes: 5000 };
/** pi compacts this far under the window. */
const RESERVE = 16_384;

/** Compares one turn, which both providers began from the same session. */
export function judge(day: Day, number: number, ours: Outcome, theirs: Outcome, isCli: boolean): Verdict {
  const rescued = Math.max(0, ours.answered.length - theirs.answered.length);
  const verdict: Verdict = { problems: [], compared: 0, rescued, nearLimit: 0, promptKept: 0, parted: false };
  if (ours.branched && !theirs.branched) return { ...verdict, rescued: rescued + 1, parted: true };
  for (const [at, their] of theirs.answered.entries()) {
    const our = ours.answered[at];
    const expected = new Set([...their.facts].filter((fact) => isInForce(fact, day, number)));
    const missing = our ? lacking(our.facts, expected, verdict.parted) : [];
    verdict.compared += our ? 1 : 0;
    if (our && missing.length === 0) {
      // We hold more word for word, so we shall have to summarise sooner.
      verdict.parted ||= [...our.facts].some((fact) => isMessage(fact) && !their.facts.has(fact));
      continue;
    }
    const isSummarised = our && lacking(our.facts, expected, true).length === 0;
    const isAtEdge = [their.request, ...their.summaries].some((request) => isNearRefusal(request, day));
    if (isCli && (isAtEdge || (isSummarised && isNearCompaction(their)))) verdict.nearLimit++;
    else if (our && isCrowdedByPrompt(our, their, day, number)) verdict.promptKept++;
    else {
      const what = our ? `lacks ${missing.length} facts: ${missing.slice(0, 6).join(" ")}` : `failed: ${ours.error}`;
      verdict.problems.push(`turn ${number}, step ${at} (${tokensOf(their.request)} tokens on pi's provider) ${what}`);
    }
    return { ...verdict, parted: true };
  }
  // If we compacted and pi's provider did not, the next turn has to show it.
  return { ...verdict, parted: verdict.parted || rescued > 0 || theirs.compactions > ours.compactions };
}

/** pi 1.10 leaves a removed tool and replaced instructions in its request, with a word that they no longer hold. */
function isInForce(fact: string, { turns }: Day, number: number): boolean {
  const [, name] = fact.split("-");
  if (FURTHER_TOOLS.includes(name)) return turns[number].tools.includes(name);
  const edited = turns.findLastIndex(({ before }, at) => at <= number && before === "editInstructions");
  return !name.startsWith("rule") || name === `rule${edited}`;
}

function isMessage(fact: string): boolean {
  return /^fact-(?:prompt|note|steer|reply|result)/.test(fact);
}

/** Whether we hold the turn's prompt and pi's provider does not, and no request could hold both it and all of pi's. */
function isCrowdedByPrompt(our: Answered, their: Answered, { served, turns }: Day, number: number): boolean {
  const fact = `fact-prompt${number}-middle`;
  const window = WINDOWS[their.request.body.model] * served;
  return our.facts.has(fact) && !their.facts.has(fact) && tokensOf(their.request) + turns[number].prompt > window;
}

function isNearRefusal(request: RecordedRequest, { served, maxBytes = Number.POSITIVE_INFINITY }: Day): boolean {
  const { body } = request;
  const bytes = Buffer.byteLength(JSON.stringify(body));
  return tokensOf(request) + CLI_ADDS.tokens > WINDOWS[body.model] * served || bytes + CLI_ADDS.bytes > maxBytes;
}

/** pi counts new text at 4 characters a token, which is up to an eighth more than the server does. */
function isNearCompaction(their: Answered): boolean {
  return (tokensOf(their.request) + CLI_ADDS.tokens) * (4.5 / 4) > WINDOWS[their.request.body.model] - RESERVE;
}

function tokensOf({ usage }: RecordedRequest): number {
  return usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens;
}
