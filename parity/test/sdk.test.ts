import { once } from "node:events";
import { readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { REPO_ROOT } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { OLD_HOST, ON_CLI, openScene, say } from "../harness/index.ts";

const [, RECIPE] = /```js\n(.*?)```/s.exec(readFileSync(join(REPO_ROOT, "docs/sdk.md"), "utf8"));

describe.each(ON_CLI)("pi's SDK, $name", (place) => {
  test("the manual's recipe is answered on the plan, though pi has an Anthropic key, and leaves no process", {
    tags: "slow",
  }, async () => {
    const { server, box } = await openScene(place, { settings: { packages: [REPO_ROOT] } });
    const isOld = place.host === OLD_HOST;
    const sdk = join(
      REPO_ROOT,
      "apps/testbed/node_modules",
      isOld ? "@mariozechner" : "@earendil-works",
      "pi-coding-agent",
    );
    const program = RECIPE.replace(
      "@earendil-works/pi-coding-agent",
      pathToFileURL(join(realpathSync(sdk), "dist/index.js")).href,
    );
    server.reply(say("None."));
    const child = box.spawn(place.host.node, [
      box.write("main.mjs", isOld ? program.replace("modelRuntime.getModel", "modelRegistry.find") : program),
    ]);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    expect([stdout, stderr, code]).toEqual(["None.\n", "", 0]);
    expect(server.requests.map(({ headers }) => headers.authorization)).toEqual([
      `Bearer ${box.plan.storedLogin().accessToken}`,
    ]);
    expect(server.requests[0].body).toMatchObject({ model: "claude-opus-5-6", max_tokens: 128_000 });
    await expect.poll(() => box.processes()).toEqual([]);
  });
});
