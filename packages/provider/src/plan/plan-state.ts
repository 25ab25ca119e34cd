import { join } from "node:path";
import type { PlanState } from "@pi-claude/cli-transport";
import type { Account } from "@pi-claude/wire-protocol";
import type { Settings } from "../session/settings.ts";
import { sharedState } from "../session/shared-state.ts";

export interface SharedPlan extends PlanState {
  /** As the latest handshake named it. */
  account?: Account;
}

/** What every session of this pi knows of the plan, for the account folder in use. Stops are also kept on disk. */
export function planState({ config, places }: Pick<Settings, "config" | "places">): SharedPlan {
  const { plans } = sharedState();
  const plan = plans.get(config.cli.configDir) ?? {};
  plans.set(config.cli.configDir, plan);
  return Object.assign(plan, { folder: join(places.agentDir, "claude-plans") });
}
