import type { ImageContent, TextContent } from "@mariozechner/pi-ai";
import type { Call } from "@pi-claude/tool-mapping";

export type Content = (TextContent | ImageContent)[];

/** Claude Code's summaries say what they are, and pi's do not. An export puts this first, and an import takes it off. */
export const SUMMARY_OPENING = "The conversation up to here was compacted into this summary:\n\n";

/** The fields that are read of a line in a session file of Claude Code's. */
export interface Line {
  type: string;
  subtype?: string;
  uuid?: string;
  parentUuid?: string | null;
  /** On a compaction, whose `parentUuid` is null: the line that it followed. */
  logicalParentUuid?: string;
  timestamp?: string;
  cwd?: string;
  /** Part of a subagent's thread. */
  isSidechain?: boolean;
  /** Written by Claude Code, though in the user's name. */
  isMeta?: boolean;
  isCompactSummary?: boolean;
  /** On the text of a skill: the call that loaded it. */
  sourceToolUseID?: string;
  message?: { id?: string; model?: string; content?: string | Block[] };
  /** The text of a `system` line. */
  content?: string;
  attachment?: { type?: string; commandMode?: string; isMeta?: boolean; prompt?: string | Block[] };
  /** The lines from `headUuid` to `tailUuid` were not summarised. The model sees them after `anchorUuid`. */
  compactMetadata?: {
    preTokens?: number;
    preservedSegment?: { headUuid?: string; anchorUuid?: string; tailUuid?: string };
    /** The same lines as a list, which may come without `preservedSegment`. */
    preservedMessages?: { anchorUuid?: string; uuids?: string[] };
  };
  /** On a `last-prompt` line: where the conversation stood. With `explicit`, the user has rewound to there. */
  leafUuid?: string | null;
  explicit?: boolean;
  relocatedCwd?: string;
  customTitle?: string;
  aiTitle?: string;
  summary?: string;
  lastPrompt?: string;
  /** Ours, on a line that an export wrote. Nothing in such a line is a note of Claude Code's. */
  fromPi?: boolean;
  /** Ours, where Claude's form of a call does not lead back to pi's. Null on the further changes of one edit. */
  piCall?: Call | null;
}

export interface Block {
  type: string;
  text?: string;
  source?: { type?: string; media_type?: string; data?: string };
  id?: string;
  name?: string;
  input?: Record<string, unknown>;
  tool_use_id?: string;
  content?: string | Block[];
  is_error?: boolean;
}

/** Undefined for a damaged line. */
export function parseLine(text: string): Line | undefined {
  try {
    const line = JSON.parse(text);
    return typeof line.type === "string" ? line : undefined;
  } catch {
    return undefined;
  }
}

export function blocksOf(content: string | Block[] | undefined): Block[] {
  if (typeof content === "string") return [{ type: "text", text: content }];
  return Array.isArray(content) ? content.filter((block) => typeof block?.type === "string") : [];
}

/** What a user or a tool said, in pi's form. */
export function convertContent(content: string | Block[] | undefined): Content {
  return blocksOf(content).flatMap(({ type, text, source }): Content => {
    if (type === "image" && source?.data && source.media_type) {
      return [{ type: "image", data: source.data, mimeType: source.media_type }];
    }
    if (type === "image" || type === "document") return [{ type: "text", text: `[The ${type} was not imported]` }];
    return type === "text" && typeof text === "string" && text.trim() ? [{ type: "text", text }] : [];
  });
}
