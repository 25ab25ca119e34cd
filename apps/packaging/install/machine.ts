import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { reply, requestText, startModelServer, text as textBlock, toolCall } from "@pi-claude/model-server";
import { createSandbox, REPO_ROOT, runPi } from "@pi-claude/testbed";
import { expect } from "vitest";
import { serveRegistry } from "./serve.ts";

/** A user's machine: a sandbox outside the checkout, whose `npm` finds our packages as if they were published. */
export async function createMachine({ scripts = true } = {}) {
  const server = await startModelServer();
  const registry = await serveRegistry();
  const box = await createSandbox({ server, plan: false });
  const [bin] = box.env.PATH.split(":");
  chmodSync(box.write(join(bin, "npm"), npmScript(box, registry.url, scripts)), 0o755);

  return {
    server,
    registry,
    box,
    async run(command, args, options) {
      const child = box.spawn(command, args, options);
      child.stdin.end();
      const [stdout, stderr, [code]] = await Promise.all([
        text(child.stdout),
        text(child.stderr),
        once(child, "close"),
      ]);
      return { code, output: stdout + stderr };
    },
    /** Has the model write a file and read it back, on each transport. */
    async expectToolLoop(host, extensions = []) {
      for (const transport of ["cli", "oauth"]) {
        const before = server.requests.length;
        const path = `${host.name}-${transport}.txt`;
        server.reply(
          reply(toolCall("write", { path, content: "quiet" })),
          reply(toolCall("bash", { command: `tr a-z A-Z < '${path}'` })),
          reply(textBlock("Done.")),
        );
        const pi = await runPi(box, host, ["-p", "Go."], { extensions, env: { PI_CLAUDE_TRANSPORT: transport } });
        expect(pi).toMatchObject({ code: 0, stdout: "Done.\n", stderr: "" });
        expect(server.requests.length - before).toBe(3);
        expect(requestText(server.requests.at(-1))).toContain("QUIET");
      }
    },
    async [Symbol.asyncDispose]() {
      for (const part of [box, registry, server]) await part[Symbol.asyncDispose]();
    },
  };
}

/** npm alone gets this machine's npm config, cache and certificates, and by path only. pi and claude stay sealed. */
function npmScript(box, registryUrl, scripts) {
  const ask = (command, ...args) => execFileSync(command, args, { cwd: box.cwd, encoding: "utf8" }).trim();
  const npm = ask("sh", "-c", "command -v npm");
  const paths = ["userconfig", "globalconfig", "cache"].map((key) => [key, ask(npm, "config", "get", key)]);
  const certificates = ["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "SSL_CERT_DIR"].filter((name) => process.env[name]);
  const settings = {
    ...Object.fromEntries(paths),
    // For `npm run setup` in a clone, which would otherwise download every development package again.
    store_dir: dirname(ask("pnpm", "--dir", REPO_ROOT, "store", "path")),
    prefix: join(box.home, "global"),
    prefer_offline: true,
    audit: false,
    ignore_scripts: !scripts,
    update_notifier: false,
  };
  const words = [
    `HOME=${box.home}`,
    `PATH=${dirname(npm)}:${box.env.PATH}`,
    ...certificates.map((name) => `${name}=${process.env[name]}`),
    ...Object.entries(settings).map(([key, value]) => `npm_config_${key}=${value}`),
    npm,
    `--@pi-claude:registry=${registryUrl}`,
  ];
  return `#!/bin/sh\nexec env -i ${words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ")} "$@"\n`;
}
