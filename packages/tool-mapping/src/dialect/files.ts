import { isObject } from "../input-schema.ts";
import { amount, type Builtin, disagree, isSet, refuse, run, withoutEmpty } from "./builtin.ts";

const TWO_PATHS = "file_path and path differ. Give only one of them.";

export const read: Builtin = {
  claudeName: "Read",
  piName: "read",
  piParameters: { path: "string", offset: "number", limit: "number" },
  claudeKeys: ["file_path", "pages", "allow_large"],
  correction:
    "Returns plain text without line numbers, at most 2000 lines or 50 KB a call, with or without allow_large. Reads " +
    "no PDF, and gives a notebook as raw JSON. An empty file gives no warning.",
  toPi({ file_path, path, offset, limit, pages }) {
    if (disagree(file_path, path)) return refuse(TWO_PATHS);
    if (pages !== undefined && pages !== "") {
      return refuse("pages is not supported. Extract the text with a shell command such as pdftotext -f 1 -l 5.");
    }
    if ([offset, limit].map(amount).some(Number.isNaN)) return refuse("offset and limit must be numbers from 0 up.");
    // Both tools count lines from 1, and Claude's also takes 0 for the start.
    return run({ path: file_path ?? path, offset: amount(offset) || undefined, limit: amount(limit) });
  },
  toClaude({ path, offset, limit }) {
    if (path === undefined || [offset, limit].map(amount).some(Number.isNaN)) return undefined;
    return withoutEmpty({ file_path: path, offset, limit });
  },
};

export const write: Builtin = {
  claudeName: "Write",
  piName: "write",
  piParameters: { path: "string", content: "string" },
  claudeKeys: ["file_path"],
  correction: "Overwrites a file even if you have not read it.",
  toPi({ file_path, path, content }) {
    return disagree(file_path, path) ? refuse(TWO_PATHS) : run({ path: file_path ?? path, content });
  },
  toClaude({ path, content }) {
    return path === undefined || content === undefined ? undefined : { file_path: path, content };
  },
};

export const edit: Builtin = {
  claudeName: "Edit",
  piName: "edit",
  piParameters: { path: "string", edits: "array" },
  claudeKeys: ["file_path", "old_string", "new_string", "replace_all"],
  correction: "There is no replace_all, and no line prefix to strip. Edits a file even if you have not read it.",
  toPi({ file_path, path, old_string, new_string, replace_all, edits }) {
    if (disagree(file_path, path)) return refuse(TWO_PATHS);
    if (isSet(replace_all)) {
      return refuse(
        "replace_all is not supported. Make one edit for each occurrence, with enough surrounding text to be unique, or use a shell command such as sed.",
      );
    }
    if (old_string === undefined && new_string === undefined) return run({ path: file_path ?? path, edits });
    if (edits !== undefined) return refuse("Give either edits, or old_string and new_string.");
    if (old_string === "") return refuse("old_string is empty. To create a file, use the tool that writes files.");
    return run({ path: file_path ?? path, edits: [withoutEmpty({ oldText: old_string, newText: new_string })] });
  },
  toClaude({ path, edits }) {
    const only: unknown = Array.isArray(edits) && edits.length === 1 ? edits[0] : undefined;
    if (path === undefined || !isObject(only) || Object.keys(only).length !== 2) return undefined;
    if (typeof only.oldText !== "string" || only.oldText === "" || typeof only.newText !== "string") return undefined;
    return { file_path: path, old_string: only.oldText, new_string: only.newText };
  },
};

export const glob: Builtin = {
  claudeName: "Glob",
  piName: "find",
  piParameters: { pattern: "string", path: "string", limit: "number" },
  claudeKeys: [],
  correction: "Paths are not sorted by time, and those in .gitignore are left out.",
  toPi: run,
  toClaude: (args) => (args.pattern === undefined || args.limit !== undefined ? undefined : args),
};
