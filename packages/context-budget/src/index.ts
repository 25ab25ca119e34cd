export { type BudgetState, calibrate, initialBudget, LESSON_MS, MAX_BIAS, STANDARD_WINDOW } from "./budget-state.ts";
export { estimate } from "./estimate.ts";
export { type FitOptions, type Fitted, fit, type Omitted } from "./fit.ts";
export { learnFromRefusal } from "./learn-from-refusal.ts";
export { type ModelLimits, type Thresholds, thresholds } from "./limits.ts";
export type { Reason } from "./size.ts";
export { isSummaryRequest } from "./summary.ts";
