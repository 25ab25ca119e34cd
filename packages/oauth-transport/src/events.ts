/** The user's standing against a gateway's spend cap. */
export interface SpendLimit {
  /** `"daily"`, `"weekly"` or `"monthly"`, if the gateway says. */
  period?: string;
  /** The share that is spent, from 0 to 1. */
  used?: number;
  /** Epoch milliseconds. */
  resetsAt?: number;
}

export type OAuthEvent =
  /** Something that the user should hear, though the request goes on. It may repeat. */
  | { type: "notice"; message: string }
  /** Comes with each reply, and with a refusal at the cap. The list is empty when no cap applies. */
  | { type: "spend"; limits: SpendLimit[] };
