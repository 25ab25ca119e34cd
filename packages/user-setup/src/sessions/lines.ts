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
  attachment?: { type?: string; commandMode?: string; prompt?: string | Block[] };
  compactMetadata?: { preTokens?: number; preservedSegment?: { headUuid?: string } };
  customTitle?: string;
  aiTitle?: string;
  summary?: string;
  lastPrompt?: string;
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
