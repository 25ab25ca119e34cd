import type { Effort } from "@pi-claude/wire-protocol";
import type { HistoryForm, PromptMode } from "../settings.ts";
import type { Entry } from "./entries.ts";
import { toLabelledText } from "./labelled-text.ts";
import { toTranscript } from "./transcript.ts";

/** All that differs between history as real turns, and as text for a CLI that is too old or has changed. */
export interface Form {
  args: string[];
  /** The entries as this CLI can take them. */
  shape(entries: Entry[]): Entry[];
  effort(asked: Effort): Effort;
  /** Variables that stand in for the features that it lacks. */
  env(mode: PromptMode, modelId: string): Record<string, string>;
  /** The file that a process loads as it starts. */
  transcript?: typeof toTranscript;
  /** How many of the last entries a new process gets on stdin. The others are in its transcript. */
  coldCount(entries: Entry[]): number;
  /** How many of the last entries a spare can take on stdin. */
  sendableCount(entries: Entry[]): number;
  hasSafeMode: boolean;
  /** It hands over the notes that it adds, and takes changes of the prompt and tools at their place. */
  keepsNotes: boolean;
  /** A running process takes new variables. */
  takesEnv: boolean;
  /** A spare can run an empty turn that asks no model. */
  rehearses: boolean;
  /** If not, it asks for the tools only with its first turn. */
  listsToolsAtStart: boolean;
  /** The form to try if this one does not work. */
  fallback?: HistoryForm;
}

export function formOf({ form }: { form: HistoryForm }): Form {
  return FORMS[form];
}

const TURNS: Form = {
  args: ["--session-mirror", "--system-prompt-snapshot", "off"],
  shape: (entries) => entries,
  effort: (asked) => asked,
  env: () => ({}),
  transcript: toTranscript,
  // A managed hook sees only what comes on stdin. Tool results stay in the transcript, since some versions drop a call
  // that lacks its result there.
  coldCount(entries) {
    const last = entries.at(-1);
    return last?.type === "user" && last.content.every(({ type }) => type === "text") ? 1 : 0;
  },
  // The last user turn and the reply before it. On stdin, the CLI would encode an image anew and annotate it.
  sendableCount(entries) {
    const last = entries.at(-1);
    if (last?.type !== "user" || last.content.some(({ type }) => type === "image")) return 0;
    return entries.at(-2)?.type === "assistant" ? 2 : 1;
  },
  hasSafeMode: true,
  keepsNotes: true,
  takesEnv: true,
  rehearses: true,
  listsToolsAtStart: true,
  fallback: "text",
};

const TEXT: Form = {
  args: ["--no-session-persistence"],
  shape: toLabelledText,
  effort: (asked) => (asked === "xhigh" ? "high" : asked),
  env: (mode, modelId) => ({
    // A current CLI would put the date after the growing text, along with the marker for the cache.
    CLAUDE_CODE_MODEL_CAPABILITIES: `${modelId}=-mid_conv_system`,
    // Without these it would expand `@file` and read CLAUDE.md.
    CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
    ...(mode !== "claude" && { CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1" }),
  }),
  coldCount: (entries) => entries.length,
  sendableCount: (entries) => entries.length,
  hasSafeMode: false,
  keepsNotes: false,
  takesEnv: false,
  rehearses: false,
  listsToolsAtStart: false,
};

const FORMS: Record<HistoryForm, Form> = { turns: TURNS, text: TEXT };
