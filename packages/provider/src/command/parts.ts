import type { ExtensionAPI, ExtensionCommandContext } from "@mariozechner/pi-coding-agent";
import type { CarryOver, Mcp } from "@pi-claude/user-setup";
import type { Conversations } from "../budget/conversations.ts";
import type { StreamFunction } from "../host/pi-ai.ts";
import type { Load } from "../load.ts";
import type { Plan } from "../plan/index.ts";
import type { PlanWatch } from "../plan/plan-watch.ts";
import type { Transports } from "../requests/transports.ts";
import type { Notices } from "../session/notices.ts";
import type { Session } from "../session/session.ts";
import type { Settings } from "../session/settings.ts";

/** The parts of the extension that `/claude` reports on. */
export interface Parts {
  pi: ExtensionAPI;
  session: Session;
  settings: Settings;
  notices: Notices;
  transports: Transports;
  conversations: Conversations;
  mcp: Mcp;
  carryOver: CarryOver;
  plan: Plan;
  stream: StreamFunction;
  load: Load;
}

type Available = Parts & { ctx: ExtensionCommandContext; watch: PlanWatch };

/** Each action names the parts that it uses, and can reach no others. */
export type Needs<Name extends keyof Available> = Pick<Available, Name>;
