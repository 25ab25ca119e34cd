export { type BudgetState, calibrate, initialBudget } from "./budget-state.ts";
export { estimate } from "./estimate.ts";
export { LESSON_MS } from "./expire.ts";
export { type FitOptions, type Fitted, fit, type Omitted } from "./fit.ts";
export { learnFromRefusal } from "./learn-from-refusal.ts";
export type { Reason } from "./reason.ts";
export { isSummaryRequest } from "./summary.ts";
export { type ModelLimits, type Thresholds, thresholds } from "./thresholds.ts";
