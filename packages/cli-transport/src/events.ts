import type { Handshake, RateLimitInfo } from "@pi-claude/wire-protocol";

export type CliEvent =
  | { type: "handshake"; handshake: Handshake }
  | ({ type: "plan" } & PlanReport)
  /** Something that the user should hear, though the request goes on. It may repeat. */
  | { type: "notice"; message: string }
  /** The CLI has stopped obeying in one respect. A notice follows. */
  | { type: "drift"; mechanism: string }
  /** For a debug log. Holds no secret and no text of the conversation. */
  | { type: "trace"; step: string; details: Record<string, string | number | boolean | undefined> };

/** What the CLI has said of the plan at the end of one request. Times are in epoch milliseconds. */
export interface PlanReport {
  info: RateLimitInfo;
  model: string;
  /** The same for the same account, which cannot be read from it. */
  accountId: string;
  /** The service took the figures between these two times. The report itself can come much later. */
  sentAt: number;
  answeredAt: number;
  /** The reply calls a tool, so another request is to follow. */
  callsTool: boolean;
  /** The stop that the report amounts to. */
  stop?: PlanStop;
  /** The plan itself paid for the reply: not usage credits, a key, a gateway or a cloud. */
  isCovered: boolean;
}

/** A time in which the plan does not pay for some models, or for any. */
export interface PlanStop {
  /**
   * - `spent`: a limit is reached, and the service refuses requests.
   * - `credits`: a limit is reached, and usage credits pay for requests.
   * - `not_included`: usage credits pay for this model, though the plan may have room.
   */
  reason: "spent" | "credits" | "not_included";
  /** A model's id, or a family such as `"opus"`. Without it, the stop is for every model. */
  model?: string;
  /** When the CLI reported it, in epoch milliseconds. */
  since: number;
  /** When it ends. Without it, the stop holds until it is lifted. */
  until?: number;
}
