import { apiFailure } from "@pi-claude/model-server";
import { type Desk, OTHER_MODEL } from "./desk.ts";

/** The parts of the day. Each is a new session, and each contender gets exactly the same. */
export const EPISODES: Record<string, (desk: Desk) => Promise<void>> = {
  async "Steady work, with a lunch break"(desk) {
    for (let prompt = 0; prompt < 5; prompt++) {
      if (prompt === 3) await desk.pause(75);
      await desk.prompt({ reads: [6000, 3000] });
    }
  },
  async "A 151k prompt with an extension's message"(desk) {
    await desk.prompt({ paste: 151_000, note: true });
    await desk.prompt();
  },
  async "One 413 at 12k"(desk) {
    await desk.prompt({ reads: [10_000] });
    await desk.prompt({ failure: apiFailure(413, "request_too_large", "Request exceeds the maximum size") });
    await desk.prompt({ reads: [9000, 9000] });
    await desk.prompt();
  },
  async "Resume, reload and a model switch at 151k"(desk) {
    for (const paste of [50_000, 50_000, 49_000]) await desk.prompt({ paste });
    await desk.close();
    await desk.open(["--continue"]);
    await desk.prompt();
    await desk.command("/load-again");
    await desk.prompt();
    await desk.switchModel(OTHER_MODEL);
    await desk.prompt();
  },
  async "A 179k paste, then a question"(desk) {
    await desk.prompt({ paste: 179_000 });
    await desk.prompt();
  },
  async "60 reads of 9k in one run"(desk) {
    await desk.prompt({ reads: Array(60).fill(9000) });
  },
  async "Tools and prompt change three times at 40k"(desk) {
    await desk.prompt({ paste: 38_000 });
    await desk.command("/tools read");
    await desk.prompt({ reads: [1000] });
    await desk.command("/tools read bash edit write grep");
    await desk.prompt({ reads: [1000] });
    desk.stage.box.write("AGENTS.md", "Write short commit messages.\n");
    await desk.command("/load-again");
    await desk.prompt({ reads: [1000] });
  },
};
