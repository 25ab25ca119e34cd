export * from "./api-error.ts";
export * from "./claude-error.ts";
export type * from "./control.ts";
export * from "./describe-error.ts";
export type {
  AssistantFrame,
  AssistantTurn,
  CliFrame,
  HostFrame,
  RateLimitInfo,
  ResultFrame,
  TranscriptEntry,
} from "./frames.ts";
export * from "./gateway-cause.ts";
export * from "./messages.ts";
export * from "./models.ts";
export * from "./ndjson.ts";
export * from "./nesting.ts";
export { namesImage, type Overflow, readOverflow } from "./overflow.ts";
