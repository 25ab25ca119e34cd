import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { EMPTY, modelOf, rig } from "./helpers.ts";

/** Moves the folder's files onto a small disk, in a private mount namespace, and runs a script there. */
const ON_SMALL_DISK = `
cp -a "$1" "$1.copy" && mount -n -t tmpfs -o size=2m tmpfs "$1" && cp -a "$1.copy/." "$1" && exec node "$2" "$1"`;

test("with a login that is due, no spare starts until a full disk has room", { tags: "slow" }, async () => {
  const { box } = await rig();
  const configDir = join(box.home, "account");
  box.plan.signIn({ due: true, configDir });
  const script = `
    import { readdirSync, rmSync, writeFileSync } from "node:fs";
    import * as ai from ${JSON.stringify(import.meta.resolve("@mariozechner/pi-ai"))};
    import { createCliTransport } from ${JSON.stringify(import.meta.resolve("../src/index.ts"))};
    const configDir = process.argv[2];
    const outcome = async () => {
      const { promise, resolve } = Promise.withResolvers();
      const transport = createCliTransport({
        ai,
        settings: { command: process.env.PI_CLAUDE_COMMAND, configDir },
        onEvent: (event) => (event.step === "no spare" || event.type === "handshake") && resolve(event.step ?? "spare"),
      });
      await transport.prewarm(${JSON.stringify(modelOf())}, ${JSON.stringify(EMPTY)}, { sessionId: "s" });
      const alive = setInterval(() => {}, 1000);
      console.log(await promise);
      clearInterval(alive);
      await transport.close();
    };
    try { writeFileSync(configDir + "/filler", Buffer.alloc(4 << 20)); } catch {}
    await outcome();
    rmSync(configDir + "/filler");
    console.log(readdirSync(configDir).sort().join(" "));
    await outcome();`;
  const args = ["--map-root-user", "--mount", "sh", "-c", ON_SMALL_DISK, "sh", configDir, box.write("run.mjs", script)];
  const child = box.spawn("unshare", args);
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr)]);
  expect(stdout, stderr).toBe("no spare\n.claude.json .credentials.json\nspare\n");
  expect(box.plan.issuer.refusals).toBe(0);
});

test("a login file that is mounted read-only counts as a full disk does", async () => {
  const { box } = await rig();
  const script = `
    import { cannotSaveLogin } from ${JSON.stringify(import.meta.resolve("../src/process.ts"))};
    console.log(cannotSaveLogin({ env: process.env, cwd: process.cwd() }));`;
  const mounted = 'mount -n --bind -o ro "$1" "$1" && exec node "$2"';
  const args = [join(box.home, ".claude/.credentials.json"), box.write("check.mjs", script)];
  const child = box.spawn("unshare", ["--map-root-user", "--mount", "sh", "-c", mounted, "sh", ...args]);
  expect(await text(child.stdout)).toMatch(/cannot write in .*EROFS/);
});
