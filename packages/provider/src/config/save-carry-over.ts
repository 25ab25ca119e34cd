import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type JsoncFile, printable, readJsonc } from "@pi-claude/user-setup/files";
import { applyEdits, type JSONPath, modify, parse } from "jsonc-parser";
import { buildConfig, type Config } from "./config.ts";
import { fileLayer } from "./file-layer.ts";

type CarryOver = Config["carryOver"];

/** Sets the `carryOver` keys in the user's file. Its other keys and its comments stay. Returns why it was not saved. */
export function saveCarryOver(path: string, wanted: CarryOver): string | undefined {
  const file = readJsonc(path);
  if (file.type === "broken") return `${printable(path)}${file.line ? `, line ${file.line}` : ""}: ${file.problem}`;
  const before = configIn(file, path);
  if (isDeepStrictEqual(before.carryOver, wanted)) return undefined;
  // The file may be a link into the user's dotfiles.
  const target = existsSync(path) ? realpathSync(path) : path;
  const draft = `${target}.${process.pid}`;
  try {
    // Unlike `file.text`, this still has its byte order mark.
    const whole = file.type === "parsed" ? readFileSync(target, "utf8") : "{}\n";
    const text = file.type === "parsed" ? file.text : whole;
    const mode = statSync(target, { throwIfNoEntry: false })?.mode ?? 0o600;
    if ((mode & 0o200) === 0) return `${printable(path)} is read-only.`;
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(draft, whole.slice(0, -text.length) + withCarryOver(text, before.carryOver, wanted), { mode });
    chmodSync(draft, mode);
    const saved = readJsonc(draft);
    if (saved.type !== "parsed" || !isDeepStrictEqual(configIn(saved, path), { ...before, carryOver: wanted }))
      return `${printable(path)} cannot be changed safely. If it has a carryOver key twice, remove one.`;
    renameSync(draft, target);
    return undefined;
  } catch (error) {
    return `${printable(path)} cannot be written (${(error as NodeJS.ErrnoException).code}).`;
  } finally {
    if (existsSync(draft)) rmSync(draft);
  }
}

function configIn(file: JsoncFile, path: string): Config {
  return buildConfig(new Map([...fileLayer(file, path, "user").values].map(([key, { value }]) => [key, value])));
}

function withCarryOver(original: string, current: CarryOver, wanted: CarryOver): string {
  const fields: Record<string, unknown> | undefined = parse(original, [], { allowTrailingComma: true });
  // A file of comments alone has no object yet.
  let text = fields ? original : `${original.trimEnd()}${original.includes("\r\n") ? "\r\n" : "\n"}{}`;
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  const set = (path: JSONPath, value: unknown): void => {
    // Added last, a key would come between the one before it and that key's comment.
    text = applyEdits(text, modify(text, path, value, { formattingOptions, getInsertionIndex: () => 0 }));
  };

  const keys = Object.keys(wanted) as (keyof CarryOver)[];
  const isDotted = (key: string): boolean => fields?.[`carryOver.${key}`] !== undefined;
  const section = fields?.carryOver;
  const isObject = typeof section === "object" && section !== null && !Array.isArray(section);
  for (const key of keys.filter((each) => current[each] !== wanted[each]).reverse()) {
    if (isDotted(key)) set([`carryOver.${key}`], wanted[key]);
    else if (isObject) set(["carryOver", key], wanted[key]);
  }
  if (isObject) return text;
  const on = keys.filter((key) => wanted[key] && !isDotted(key));
  const isAll = keys.every((key) => wanted[key]);
  set(["carryOver"], isAll || (on.length > 0 && Object.fromEntries(on.map((key) => [key, true]))));
  return text;
}
