export { correctionsFor } from "./dialect/translate.ts";
export { createIdMap, type IdMap } from "./id-map.ts";
export { createToolMap } from "./tool-map.ts";
export type { Call, Tool, ToolMap, ToolMapOptions } from "./types.ts";
