export { NEW_HOST, OLD_HOST } from "@pi-claude/testbed";
export * from "./inspect.ts";
export * from "./open-scene.ts";
export * from "./places.ts";
export { fixture, type Scene } from "./scene.ts";
export * from "./script.ts";
export * from "./session-file.ts";
