import { createFooter } from "../src/backends/limits/footer.ts";
import { Plan } from "../src/backends/limits/plan.ts";
import { coreInFolder } from "./core-in-folder.ts";

/** A plan with its footer, in a session that has started. `inspect` stands in for the `claude` program. */
export function planInFolder(cli = {}, inspect = async () => ({})) {
  const { core, seen, emit } = coreInFolder({ cli });
  const program = { inspect, isInUse: () => true, changed: createFooter(core, () => plan) };
  const plan = new Plan(core, program);
  emit("session_start");
  return { core, seen, program, plan };
}
