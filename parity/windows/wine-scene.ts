import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { listenOnLoopback } from "@pi-claude/model-server";
import type { Sandbox } from "@pi-claude/testbed";
import { expect, onTestFinished, test } from "vitest";
import { on, openScene, type Scene } from "../harness/index.ts";
import type { SceneOptions } from "../harness/scene.ts";
import { CRASHED, Machine, onWindows, pinned } from "./machine.ts";

/** The one that main.ts has installed. */
export const MACHINE = new Machine(tmpdir());

export const inside = (name: string): string => join(import.meta.dirname, "inside", name);

export const NODE = join(MACHINE.nodeFolder, "node.exe");
const HOST = {
  name: "pi-1.11 under Wine",
  node: onWindows(NODE),
  entry: onWindows(pinned("@earendil-works/pi-coding-agent/dist/bundle/cli.js")),
};

/** What a cloned repository could hold, for Windows to find ahead of the real program. */
const PLANTED = ["taskkill", "node", "claude", "npx", "cmd", "esbuild", "lab"];

const { version } = JSON.parse(readFileSync(join(MACHINE.extension, "package.json"), "utf8"));
/** Keeps the self-test off. It takes minutes under Wine, and would be starting programs just as a test ends pi. */
const SELF_TESTED = JSON.stringify({ version: 1, runs: [{ cli: "2.1.100", by: `${version} pi pi`, advice: {} }] });

/** Wine 8's server can crash while a tree of programs is ended. For that alone, a test is run again. */
export function wineTest(name: string, body: () => Promise<void>): void {
  test(name, { retry: { count: 5, condition: new RegExp(CRASHED) } }, async () => {
    const { promise: crashed, reject } = Promise.withResolvers();
    onTestFinished(() => MACHINE.shutDown());
    await Promise.race([crashed, MACHINE.start(reject).then(body)]);
  });
}

/** A scene whose programs run under Wine, in a project full of planted programs. No pi runs in it yet. */
export async function openWineScene(transport: "cli" | "oauth", options: SceneOptions = {}): Promise<Scene> {
  const scene = await openScene(on(transport, HOST), {
    ...options,
    env: { PI_CLAUDE_COMMAND: undefined, MCP_CONNECT_TIMEOUT_MS: "45000", MCP_TIMEOUT: "45000", ...options.env },
    pi: { extensions: [onWindows(MACHINE.extension)] },
  });
  const { box } = scene;
  for (const name of PLANTED) box.write(`${name}.bat`, `@echo ${name}>> ran.txt\r\n`);
  // This one would show in a failure to start, since it runs no command.
  copyFileSync(join(MACHINE.system32, "hostname.exe"), join(box.cwd, "cmd.exe"));
  box.write(join(box.agentDir, "claude-self-test.json"), SELF_TESTED);
  await spawnUnderWine(box);
  return scene;
}

/** Waits until no process is left, and checks that no planted program ran and no request went uncounted. */
export async function expectClean({ box, expectCount }: Scene): Promise<void> {
  // The CLI runs small helpers such as `tasklist`. One that it is just starting as it is ended never wakes up.
  const commands = (): string[] => box.processes().map(({ command }) => command);
  const left = (): string[] => commands().filter((command) => /node\.exe|\.cmd|taskkill|esbuild/.test(command));
  await expect.poll(left, { timeout: 30_000 }).toEqual([]);
  expect(existsSync(join(box.cwd, "ran.txt")) ? box.read("ran.txt") : "", "planted programs that ran").toBe("");
  expect(box.read(join(box.agentDir, "claude-self-test.json")), "no self-test has begun").toBe(SELF_TESTED);
  expectCount();
}

/** From here on, `box.spawn` takes a Windows program, and gives it the sandbox's environment in Windows' terms. */
async function spawnUnderWine(box: Sandbox): Promise<void> {
  const [main, errors] = [createServer({ allowHalfOpen: true }), createServer()];
  const ports = await Promise.all([main, errors].map((server) => listenOnLoopback(server)));
  onTestFinished(() => void [main.close(), errors.close()]);
  const log = box.write(join(box.home, "bridge.log"), "");
  onTestFinished(() => expect(box.read(log), "errors of the bridge").toBe(""));
  const { spawn } = box;
  box.spawn = (command, args, options = {}) => {
    const env = { ...windowsEnv(box), ...options.env };
    const launch = JSON.stringify({ command, args, cwd: onWindows(box.cwd), env, ports });
    const files = [inside("bridge.cjs"), box.write(join(box.home, "launch.json"), launch)].map(onWindows);
    const script = 'exec /usr/bin/wine "$@" </dev/null >>bridge.log 2>&1';
    const place = { cwd: box.home, env: { ...options.env, ...MACHINE.env } };
    const child = spawn("/bin/sh", ["-c", script, "sh", onWindows(NODE), ...files], place);
    const [stdin, stdout, stderr, orders] = [
      new PassThrough(),
      new PassThrough(),
      new PassThrough(),
      new PassThrough(),
    ];
    const quiet = (socket: Socket): Socket => socket.on("error", () => {});
    main.once("connection", (socket) => stdin.pipe(quiet(socket)).pipe(stdout));
    errors.once("connection", (socket) => orders.pipe(quiet(socket)).pipe(stderr));
    return Object.assign(child, { stdin, stdout, stderr, kill: () => orders.write("kill") });
  };
}

/** `ComSpec` is left out, since without it a library would ask Windows for `cmd.exe` by name. */
function windowsEnv({ env, home, tmp }: Sandbox): Record<string, string | undefined> {
  const { HOME: _home, TMPDIR: _tmp, PATH: _path, NODE_EXTRA_CA_CERTS: certificate, ...sealed } = env;
  const system32 = "C:\\windows\\system32";
  return {
    ...sealed,
    NODE_EXTRA_CA_CERTS: certificate && onWindows(certificate),
    SystemRoot: "C:\\windows",
    USERPROFILE: onWindows(home),
    // As in Git Bash, where it can differ.
    HOME: onWindows(join(home, "elsewhere")),
    APPDATA: onWindows(join(home, "AppData/Roaming")),
    LOCALAPPDATA: onWindows(join(home, "AppData/Local")),
    TEMP: onWindows(tmp),
    Path: [system32, onWindows(MACHINE.nodeFolder), onWindows(MACHINE.globalFolder)].join(";"),
    PATHEXT: ".COM;.EXE;.BAT;.CMD",
    NODE_OPTIONS: `--require ${JSON.stringify(onWindows(inside("preload.cjs")))}`,
    // This CLI wants Git Bash, which it never gets to use.
    CLAUDE_CODE_GIT_BASH_PATH: `${system32}\\hostname.exe`,
  };
}
