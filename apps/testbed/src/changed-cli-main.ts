import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";

/** A frame, a line of the transcript or a file of settings. */
interface Json {
  type?: string;
  request_id?: string;
  request?: { subtype?: string; settings?: Json };
  response?: { response?: { claude_code_version?: string } };
  env?: Record<string, string>;
  [field: string]: unknown;
}

/** An arrow function. It returns what takes the place of a value: one, several, or `[]` for none. */
type Edit = (value: Json) => Json | Json[];

export interface CliChange {
  /** What runs behind the change. Default: the pinned CLI. */
  program?: string;
  /** What it reports in the handshake and for `--version`. */
  version?: string;
  /** It takes these flags and their values, and does nothing about them. */
  ignoreFlags?: string[];
  /** It exits at once for these flags, as for any that it does not know. */
  refuseFlags?: string[];
  addFlags?: string[];
  /** It ignores these variables: in its environment, in `--settings`, and when they are changed while it runs. */
  ignoreEnv?: string[];
  /** These outrank the environment that it is given, as in a user's wrapper script. */
  setEnv?: Record<string, string>;
  /** It ignores these keys of `--settings`. */
  ignoreSettings?: string[];
  /** It answers control requests of these subtypes with an error. */
  refuseRequests?: string[];
  /** For each line of the file that it resumes. The lines that remain are linked up again. */
  transcriptLine?: Edit;
  /** For each frame on its input. */
  toCli?: Edit;
  /** For each frame on its output. */
  fromCli?: Edit;
}

/** Runs in the program that `changedCli` writes. */
export function playChange(change: CliChange & { program: string }): void {
  const { version, ignoreFlags = [], addFlags = [], ignoreEnv = [], refuseRequests = [] } = change;
  const given = process.argv.slice(2);
  if (version && given.includes("--version")) return void console.log(`${version} (Claude Code)`);
  const refused = change.refuseFlags?.find((flag) => given.some((arg) => flagOf(arg) === flag));
  if (refused) {
    process.exitCode = 1;
    return void console.error(`error: unknown option '${refused}'`);
  }
  const args = given.filter((arg, at) => !ignoreFlags.includes(flagOf(arg.startsWith("-") ? arg : given[at - 1])));
  const editSettings = (settings: Json): Json => ({
    ...without(settings, change.ignoreSettings),
    ...(settings.env && { env: without(settings.env, ignoreEnv) }),
  });
  editFile(args, "--settings", (text) => JSON.stringify(editSettings(JSON.parse(text))));
  if (change.transcriptLine) editTranscript(args, change.transcriptLine);

  const env = { ...without(process.env, ignoreEnv), ...change.setEnv };
  const cli = spawn(change.program, [...args, ...addFlags], { env, stdio: ["pipe", "pipe", "inherit"] });
  for (const pipe of [cli.stdin, process.stdout]) pipe.on("error", () => {});
  // The signal goes to the whole group, and this ends when the CLI has.
  process.on("SIGTERM", () => {});
  cli.on("close", (code) => process.stdout.write("", () => process.exit(code ?? 1)));
  process.stdin.on("end", () => cli.stdin.end());

  const print = (frame: Json): boolean => process.stdout.write(`${JSON.stringify(frame)}\n`);
  eachFrame(process.stdin, change.toCli, (frame) => {
    const { request, request_id } = frame;
    if (request?.settings) request.settings = editSettings(request.settings);
    if (!refuseRequests.includes(request?.subtype ?? "")) return cli.stdin.write(`${JSON.stringify(frame)}\n`);
    const response = { subtype: "error", request_id, error: "Unsupported control request subtype" };
    return print({ type: "control_response", response } as Json);
  });
  eachFrame(cli.stdout, change.fromCli, (frame) => {
    const handshake = frame.response?.response;
    if (version && handshake?.claude_code_version) handshake.claude_code_version = version;
    print(frame);
  });
}

function flagOf(arg = ""): string {
  return arg.replace(/=.*/s, "");
}

function without<Fields extends object>(fields: Fields, names: string[] = []): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([name]) => !names.includes(name))) as Fields;
}

function editFile(args: string[], flag: string, edit: (text: string) => string): void {
  const path = args.includes(flag) ? args[args.indexOf(flag) + 1] : undefined;
  if (path) writeFileSync(path, edit(readFileSync(path, "utf8")));
}

function editTranscript(args: string[], edit: Edit): void {
  editFile(args, "--resume", (text) => {
    const given: Json[] = text.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
    const { sessionId, timestamp } = given[0] ?? {};
    const kept = given.flatMap<Json>(edit);
    // The CLI refuses an empty file, and one that lacks the line at which it is to resume.
    if (kept.length === 0) kept.push({ type: "system", subtype: "informational", content: "", sessionId, timestamp });
    const ids = kept.map((line, at) => (at === kept.length - 1 ? given.at(-1)?.uuid : line.uuid));
    const linked = kept.map((line, at) => ({ ...line, uuid: ids[at], parentUuid: ids[at - 1] ?? null }));
    return linked.map((line) => `${JSON.stringify(line)}\n`).join("");
  });
}

/** Output that is no frame, such as the answer to `--version`, passes as it is. */
function eachFrame(input: Readable, edit: Edit | undefined, use: (frame: Json) => unknown): void {
  createInterface({ input }).on("line", (line) => {
    if (!line.startsWith('{"')) return console.log(line);
    for (const frame of [(edit ?? ((same) => same))(JSON.parse(line))].flat()) use(frame);
  });
}
