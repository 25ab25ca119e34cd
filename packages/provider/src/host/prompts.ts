import * as agent from "@mariozechner/pi-coding-agent";
import { IS_OLD_PI } from "./host.ts";

/** A call of pi 0.73's `prompt` that has not returned yet. */
interface Prompting {
  session: agent.AgentSession;
  text: string;
  options: agent.PromptOptions | undefined;
}

/** On pi's class, which all copies of the extension share. */
const CALLS = Symbol.for("pi-claude.prompts.v1");
const sessions = (): agent.AgentSession & { [CALLS]?: Set<Prompting> } => agent.AgentSession.prototype;

/**
 * pi 0.73 tells an extension neither how a prompt is to be queued nor whether a retry is due. So there its `prompt`
 * is wrapped, once, to keep a list of the calls under way. The calls themselves are not changed.
 */
export function watchPrompts(): void {
  if (!IS_OLD_PI || sessions()[CALLS]) return;
  const calls = new Set<Prompting>();
  const { prompt } = sessions();
  sessions()[CALLS] = calls;
  sessions().prompt = function (text, options) {
    const call = { session: this, text, options };
    calls.add(call);
    return prompt.call(this, text, options).finally(() => calls.delete(call));
  };
}

/** Whether the input is meant for after the run, as with Alt+Enter. */
export function isFollowUp(
  event: agent.InputEvent & { streamingBehavior?: string },
  ctx: agent.ExtensionContext,
): boolean {
  const calls = callsOf(ctx);
  // An earlier extension may have changed the text.
  const call = calls.findLast(({ text }) => text === event.text) ?? calls.at(-1);
  return (call?.options ?? event).streamingBehavior === "followUp";
}

/** Resolves when the run that a command has started is over, with pi's retries. */
export async function runIsOver(ctx: agent.ExtensionCommandContext): Promise<void> {
  await ctx.waitForIdle();
  const session = callsOf(ctx).at(-1)?.session as { waitForRetry(): Promise<void> } | undefined;
  await session?.waitForRetry();
}

function callsOf({ sessionManager }: agent.ExtensionContext): Prompting[] {
  return IS_OLD_PI
    ? [...(sessions()[CALLS] ?? [])].filter(({ session }) => session.sessionManager === sessionManager)
    : [];
}
