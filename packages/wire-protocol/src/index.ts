export * from "./api-error.ts";
export * from "./claude-error.ts";
export * from "./describe-error.ts";
export type * from "./frames.ts";
export * from "./lasting-refusal.ts";
export * from "./messages.ts";
export * from "./models.ts";
export * from "./ndjson.ts";
export { namesImage, type Overflow, readOverflow } from "./overflow.ts";
