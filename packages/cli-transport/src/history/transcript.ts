import type { AssistantTurn, ContentBlock, HostFrame, TranscriptEntry } from "@pi-claude/wire-protocol";
import type { Entry } from "./entries.ts";

/** With no file to resume, the CLI would start a transcript in the user's Claude folder. This line sends nothing. */
const OPENING: TranscriptEntry = { type: "system", subtype: "informational", content: "", level: "info" };

const REPLY_ID = "msg_pi_";

/** A file for `--resume`, and the id of its last line. `unsent` are lines that the model is not to see. */
export function toTranscript(
  entries: Entry[],
  sessionId: string,
  model: string,
  unsent: TranscriptEntry[] = [],
): { text: string; lastId: string } {
  const timestamp = new Date().toISOString();
  // A line of ours before the opening would be taken for a turn that is still to be answered.
  const lines =
    entries.length > 0 ? [...unsent, ...entries.map((entry, at) => toLine(entry, at, model))] : [OPENING, ...unsent];
  const text = lines.map((line, at) => {
    const parentUuid = at > 0 ? lineId(at - 1) : null;
    return `${JSON.stringify({ ...line, uuid: lineId(at), parentUuid, sessionId, timestamp })}\n`;
  });
  return { text: text.join(""), lastId: lineId(lines.length - 1) };
}

/** The frames that follow a transcript of the first `loaded` entries. The last one starts the request. */
export function toFrames(entries: Entry[], loaded: number, model: string): HostFrame[] {
  const frames = entries.slice(loaded).flatMap((entry, at): HostFrame[] => {
    if (entry.type === "note" || entry.type === "change") return [];
    if (entry.type === "user") return [userFrame(entry.content)];
    return [{ type: "assistant", message: assistantTurn(entry.content, loaded + at, model) }];
  });
  return frames.length > 0 ? frames : [userFrame([])];
}

/** What there is to keep of mirrored entries: the notes, without their place in this one transcript. */
export function notesIn(mirrored: TranscriptEntry[]): TranscriptEntry[] {
  return mirrored
    .filter(({ type }) => type === "attachment")
    .map(({ type, attachment, rendered, renderedRole }) => ({ type, attachment, rendered, renderedRole }));
}

/** Whether a mirrored entry is the model's reply. The CLI also mirrors the earlier reply that a spare gets on stdin. */
export function isNewReply({ type, message }: TranscriptEntry): boolean {
  return type === "assistant" && !(message as Partial<AssistantTurn> | undefined)?.id?.startsWith(REPLY_ID);
}

/** The CLI's only sign that it has asked a second time, without any earlier thinking. */
export function saysThinkingRefused({ attachment }: TranscriptEntry): boolean {
  return (attachment as { type?: string } | undefined)?.type === "thinking_stripped";
}

function toLine(entry: Entry, at: number, model: string): TranscriptEntry {
  if (entry.type === "note") return { ...entry.note, type: "attachment" };
  if (entry.type === "change") return entry.line;
  if (entry.type === "user") return { type: "user", message: { role: "user", content: entry.content } };
  const { content, effort } = entry;
  return { type: "assistant", message: assistantTurn(content, at, model), effort, perTurnEffort: effort };
}

export function userFrame(content: ContentBlock[]): HostFrame {
  return { type: "user", message: { role: "user", content }, client_composed: true };
}

/** The CLI joins replies that share an id, and drops the thinking of one without a model. */
function assistantTurn(content: ContentBlock[], at: number, model: string): AssistantTurn {
  return { type: "message", role: "assistant", id: `${REPLY_ID}${at}`, model, content };
}

function lineId(at: number): string {
  return `00000000-0000-4000-8000-${at.toString(16).padStart(12, "0")}`;
}
