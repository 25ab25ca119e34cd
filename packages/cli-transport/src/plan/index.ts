export { AccountStops, type PlanState } from "./account-stops.ts";
export { explainStop } from "./explain-stop.ts";
export { covers, type PlanStop } from "./stop.ts";
