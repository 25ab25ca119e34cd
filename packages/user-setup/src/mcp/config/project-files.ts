import { join, relative } from "node:path";
import { type Fields, fieldsIn, fieldsOf, isFields, type JsonFile, readSettings } from "../../files/json.ts";
import { foldersUp, projectSettingsIn } from "../../files/places.ts";
import { type Approvals, digestOf } from "./approvals.ts";

export interface ProjectFile {
  path: string;
  /** The path from the working folder, which names no folder of the user's. */
  name: string;
  digest: string;
  /** As written, with no variable filled in. */
  servers: Fields;
  /** The names that are turned off in the settings of its folder, or of one on the way down to the working folder. */
  rejected: unknown[];
  approval: "approved" | "changed" | "none";
}

/** Each `.mcp.json` in the working folder or above it, nearest first. One that has no servers has no `project`. */
export function readProjectFiles(
  cwd: string,
  approvals: Approvals,
): { name: string; file: JsonFile; project?: ProjectFile }[] {
  return foldersUp(cwd).map((folder, at, folders) => {
    const path = join(folder, ".mcp.json");
    const [name, file] = [relative(cwd, path), readProjectFile(path)];
    const servers = fieldsOf(fieldsIn(file).mcpServers);
    if (file.type !== "parsed" || Object.keys(servers).length === 0) return { name, file };
    const rejected = folders
      .slice(0, at + 1)
      .flatMap(projectSettingsIn)
      .flatMap((each) => fieldsIn(readSettings(each)).disabledMcpjsonServers);
    const digest = digestOf(file.text);
    const approved = approvals.get(path);
    const approval = approved === digest ? "approved" : approved ? "changed" : "none";
    return { name, file, project: { path, name, digest, servers, rejected, approval } };
  });
}

function readProjectFile(path: string): JsonFile {
  const file = readSettings(path);
  if (file.type !== "parsed" || Object.keys(file.fields).length === 0 || isFields(file.fields.mcpServers)) return file;
  return { type: "broken", problem: 'Put the servers in an object named "mcpServers".' };
}
