export { type ImportOptions, type ImportOutcome, importSession } from "./sessions/import-session.ts";
export { listSessions, type StoredSession } from "./sessions/list-sessions.ts";
