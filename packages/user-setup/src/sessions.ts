export type { Picker } from "./sessions/choose-session.ts";
export type { ExportedMessage } from "./sessions/export-lines.ts";
export { type ExportOptions, type ExportOutcome, exportSession } from "./sessions/export-session.ts";
export { type ImportOptions, type ImportOutcome, importSession } from "./sessions/import-session.ts";
export { listSessions, type StoredSession } from "./sessions/list-sessions.ts";
