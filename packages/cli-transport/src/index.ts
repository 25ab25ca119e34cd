export type { CliTransport, CliTransportOptions, PiAi } from "./api.ts";
export { createCliTransport } from "./cli-transport.ts";
export type { Inspection, InspectOptions } from "./inspect.ts";
export { isSignedOut } from "./launch/is-signed-out.ts";
export { AccountStops, covers, explainStop, type PlanState, type PlanStop } from "./plan/index.ts";
export { findProgram } from "./process/find-program.ts";
export type { Exit, Program } from "./process/program.ts";
export { Supervisor } from "./process/supervisor.ts";
export type { CliEvent, CliSettings } from "./settings.ts";
