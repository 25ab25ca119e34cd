// Our rules for Windows, checked on this system. parity/windows runs them under Wine.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { BUN_HOST, NEW_HOST, until } from "@pi-claude/testbed";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { platformOf } from "../src/process/platform.ts";
import { Program } from "../src/process/program.ts";
import { systemProgram, windowsCommand } from "../src/process/windows-command.ts";

const CMD = "C:\\Windows\\System32\\cmd.exe";
const HEAD = "@ECHO off\nGOTO start\n:find_dp0\nSET dp0=%~dp0\nEXIT /b\n:start\nSETLOCAL\nCALL :find_dp0\n";
const EXE_SHIM = `${HEAD}"%dp0%\\node_modules\\x\\claude.exe"   %*\n`;
const NODE_SHIM = `${HEAD}
IF EXIST "%dp0%\\node.exe" (
  SET "_prog=%dp0%\\node.exe"
) ELSE (
  SET "_prog=node"
  SET PATHEXT=%PATHEXT:;.JS;=;%
)

endLocal & goto #_undefined_# 2>NUL || title %COMSPEC% & "%_prog%"  "%dp0%\\..\\x\\cli.js" %*
`;

/** `programs` are the full paths of those that exist. The ones in `C:\node` are on PATH. */
function commandFor(content: string, programs: string[], args = ["a\nb"], file = "C:\\npm\\x.cmd") {
  const find = (name: string) => programs.find((path) => path === name || path.startsWith(`C:\\node\\${name}.`));
  return windowsCommand(file, args, {}, { read: () => content.replaceAll("\n", "\r\n"), find });
}

describe("what is started", () => {
  const [node, beside, claude] = ["C:\\node\\node.exe", "C:\\npm\\node.exe", "C:\\npm\\node_modules\\x\\claude.exe"];

  test("a system program has its full path, whatever SystemRoot holds", () => {
    expect(systemProgram("cmd.exe", { SystemRoot: "D:\\WINNT" })).toBe("D:\\WINNT\\System32\\cmd.exe");
    for (const SystemRoot of [undefined, "", ".", "C:"]) expect(systemProgram("cmd.exe", { SystemRoot })).toBe(CMD);
  });

  test("a shim of npm's and a script need no shell", () => {
    const args = ["C:\\x\\cli.js", "a\nb"];
    expect(commandFor(EXE_SHIM, [claude])).toEqual({ type: "program", file: claude, args: ["a\nb"] });
    expect(commandFor(NODE_SHIM, [node])).toEqual({ type: "program", file: node, args });
    expect(commandFor(NODE_SHIM, [node, beside])).toEqual({ type: "program", file: beside, args });
    const script = commandFor("#!/usr/bin/env node\n", [node], ["a\nb"], "C:\\x\\cli.js");
    expect(script).toEqual({ type: "program", file: node, args });
    expect(commandFor(NODE_SHIM, [])).toEqual({ type: "impossible", reason: "node was not found" });
  });

  test("a shim that does anything more is run as it is", () => {
    const edited = NODE_SHIM.replace("SETLOCAL", "SETLOCAL\nSET CLAUDE_CONFIG_DIR=D:\\work");
    for (const content of [edited, NODE_SHIM.replace('"%_prog%" ', '"%_prog%" --no-warnings'), `${EXE_SHIM}pause\n`]) {
      expect(commandFor(content, [node, claude], [])).toMatchObject({ type: "batch", file: CMD });
    }
  });

  test("a batch file's arguments stay text, and a line break is refused", () => {
    const line = String.raw`""C:\npm\x.cmd" "" "a&b" "x"" & y" "C:\d\\" "\\""" "%%cd:~,%Path%%cd:~,%""`;
    expect(commandFor("@x %*", [], ["", "a&b", 'x" & y', "C:\\d\\", '\\"', "%Path%"])).toEqual({
      type: "batch",
      file: CMD,
      args: ["/d", "/e:on", "/v:off", "/s", "/c", line],
    });
    expect(commandFor("@x %*", [])).toMatchObject({
      type: "impossible",
      reason: expect.stringContaining("line break"),
    });
  });
});

describe("how it ends", () => {
  function folderWith(taskkillScript?: string) {
    const folder = mkdtempSync(join(tmpdir(), "windows-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const [taskkill, node] = [join(folder, "taskkill"), join(folder, "node.exe")];
    symlinkSync(process.execPath, node);
    if (taskkillScript) {
      writeFileSync(taskkill, `#!/bin/sh\n${taskkillScript}\n`);
      chmodSync(taskkill, 0o755);
    }
    return { folder, taskkill, node };
  }

  async function expectEnded(script?: string): Promise<void> {
    const { folder, taskkill, node } = folderWith(script);
    const args = ["-e", "setInterval(() => {}, 1000)"];
    const program = new Program(node, args, { cwd: folder, env: {} }, platformOf("win32", taskkill));
    await program.end();
    expect(await program.exited).toMatchObject({ signal: "SIGKILL" });
  }

  test("a program is ended though taskkill is missing", () => expectEnded());
  test("a program is ended though taskkill fails", () => expectEnded("exit 1"));
  test("a program is ended though taskkill is stuck", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout"] });
    const ended = expectEnded("exec sleep 600");
    vi.runAllTimers();
    vi.useRealTimers();
    await ended;
  });

  test("taskkill is not given the id of a program that has ended, and an escort passes on all it says", async () => {
    const { folder, taskkill, node } = folderWith('touch "$0.ran"');
    const script =
      "process.stdin.pipe(process.stdout); console.error(process.env.A, process.argv[1]); process.exitCode = 7";
    const place = { cwd: folder, env: { A: "1" }, delegates: true };
    const program = new Program(node, ["-e", script, "a\nb"], place, platformOf("win32", taskkill));
    program.stdin.end("Hi");
    expect(await text(program.stdout)).toBe("Hi");
    expect([await program.finished, program.stderr]).toMatchObject([{ code: 7 }, "1 a\nb\n"]);
    await program.end();
    expect(existsSync(`${taskkill}.ran`)).toBe(false);
  });

  test.each([NEW_HOST, BUN_HOST])(
    "on the runtime of $name, an escort ends the tree of a parent that is killed",
    async (host) => {
      const { folder, taskkill, node } = folderWith('echo "$@" > "$0.ran"; kill -9 "$2"');
      const stubborn = ["-e", "console.log(process.pid); setInterval(() => {}, 1000)"];
      const script = `
      const { startEscorted } = await import(${JSON.stringify(join(import.meta.dirname, "../src/process/escort.ts"))});
      startEscorted(...${JSON.stringify([node, stubborn, { env: {} }, taskkill])}).child.stdout.pipe(process.stdout);`;
      writeFileSync(join(folder, "parent.mjs"), script);
      const parent = spawn(host.node, ["parent.mjs"], { cwd: folder, env: { HOME: folder } });
      const pid = Number((await once(parent.stdout, "data"))[0]);
      parent.kill("SIGKILL");
      const ran = `${taskkill}.ran`;
      expect(await until(() => existsSync(ran) && readFileSync(ran, "utf8"), "taskkill")).toBe(`/PID ${pid} /T /F\n`);
    },
  );
});
