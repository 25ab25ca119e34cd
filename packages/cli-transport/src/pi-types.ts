import type * as shared from "@pi-claude/pi-stream";

export type { Context, Model } from "@pi-claude/pi-stream";

export type StreamOptions = shared.StreamOptions & {
  /** A summary or other call beside the conversation: it gets its own prompt and tools only, and no spare. */
  aside?: boolean;
};

export interface Request {
  model: shared.Model;
  context: shared.Context;
  options: StreamOptions;
}

export interface PiModule extends shared.PiModule {
  /** pi 1.10's words for a change of the prompt. */
  renderSystemMessageUpdate?(message: shared.SystemMessage): string;
}
