import { ClaudeError, type ResultFrame, type TextBlock, type TranscriptEntry } from "@pi-claude/wire-protocol";
import type { Entry } from "../history/entries.ts";
import { notesIn, userFrame } from "../history/transcript.ts";
import type { ControlChannel } from "../launch/control-channel.ts";
import { FUSE_ENV } from "../launch/environment.ts";

/** The text of the newest turn, if that turn is in the process's transcript, where no hook sees it. */
export function unseenPrompt(entries: Entry[], loaded: number): TextBlock[] {
  const lastReply = entries.findLastIndex(({ type }) => type === "assistant");
  const blocks = entries.slice(lastReply + 1, loaded).flatMap((entry) => (entry.type === "user" ? entry.content : []));
  return blocks.filter((block) => block.type === "text");
}

/**
 * Shows a prompt to the organisation's hooks without asking the model, which uses up the process. Throws unless they
 * let it pass. Returns the notes in which they add context to it.
 */
export async function checkPrompt(
  cli: Pick<ControlChannel, "next" | "send" | "setEnv" | "kill">,
  prompt: TextBlock[],
): Promise<TranscriptEntry[]> {
  const notes: TranscriptEntry[] = [];
  let reason: string | undefined;
  cli.setEnv(FUSE_ENV);
  cli.send(userFrame(prompt));
  for (;;) {
    const frame = await cli.next();
    if (frame.type === "system") reason ??= frame.prompt_submit_outcome?.reason;
    if (frame.type === "transcript_mirror") notes.push(...notesIn(frame.entries).filter(isFromHook));
    if (frame.type === "stream_event") {
      // Managed settings have overridden the fuse. The prompt has passed, or no model would be answering it.
      cli.kill();
      return notes;
    }
    if (frame.type !== "result") continue;
    throwIfBlocked(frame, reason);
    if (frame.terminal_reason === "blocking_limit") return notes;
    throw new ClaudeError("crashed", `The claude program could not check the prompt: ${frame.result ?? frame.subtype}`);
  }
}

/** `reason` is the hook's own, if the CLI has reported it apart from its result. */
export function throwIfBlocked(result: ResultFrame, reason: string | undefined): void {
  // An older CLI tells of a block only by ending the turn well without a request.
  const endedUnasked = result.num_turns === 0 && result.subtype === "success" && !result.is_error;
  if (!result.prompt_ending?.kind.endsWith("_hook") && !endedUnasked) return;
  const said = (reason ?? result.result?.split("\n\nOriginal prompt:")[0])?.trim();
  throw new ClaudeError(
    "prompt_blocked",
    `A hook in your organisation's settings for Claude Code blocked this prompt, and the model will not see it. ${
      said ? `Its reason: ${said}` : "It gave no reason."
    }`,
  );
}

function isFromHook({ attachment }: TranscriptEntry): boolean {
  return (attachment as { hookEvent?: string } | undefined)?.hookEvent === "UserPromptSubmit";
}
