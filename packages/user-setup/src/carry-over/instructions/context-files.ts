// Our files join pi's own context files in the system prompt. So whatever takes those out, such as a subagent's
// extension, takes ours with them.
import type { BeforeAgentStartEvent } from "@mariozechner/pi-coding-agent";
import { contextFormOf, isBuiltFromOptions } from "../../pi-versions.ts";

export interface ContextFile {
  path: string;
  content: string;
  /** The path of the file of pi's that it goes ahead of. Otherwise it comes last. */
  before?: string;
}

/** Returns the prompt, where it cannot be changed through the options. */
export function addFiles(event: BeforeAgentStartEvent, files: ContextFile[]): { systemPrompt: string } | undefined {
  const options = event.systemPromptOptions;
  if (files.length === 0) return undefined;
  if (!isBuiltFromOptions(event)) return { systemPrompt: withFiles(event.systemPrompt, files) };
  const all = [...(options.contextFiles ?? [])];
  for (const { path, content, before } of files) {
    const at = all.findIndex((file) => file.path === before);
    all.splice(at < 0 ? all.length : at, 0, { path, content });
  }
  options.contextFiles = all;
  return undefined;
}

/** The prompt as pi would have written it with these files too. */
export function withFiles(prompt: string, files: ContextFile[]): string {
  const form = contextFormOf(prompt);
  let text = prompt;
  const insert = (at: number, addition: string): string => text.slice(0, at) + addition + text.slice(at);
  const last: ContextFile[] = [];
  for (const file of files) {
    const at = file.before ? text.indexOf(`\n\n${form.opening(file.before)}`) : -1;
    if (at < 0) last.push(file);
    else text = insert(at, `\n\n${textOfFiles([file], prompt)}`);
  }
  if (last.length === 0) return text;
  const { start, end } = rangeIn(text);
  if (start < 0) return insert(end, form.head + textOfFiles(last, prompt) + form.tail);
  const tail = text.lastIndexOf(form.tail, end - form.tail.length);
  return insert(tail < start + form.head.length ? end : tail, `\n\n${textOfFiles(last, prompt)}`);
}

/** The part of a prompt that holds its context files. */
export function filesIn(prompt: string): string {
  const { start, end } = rangeIn(prompt);
  return start < 0 ? "" : prompt.slice(start, end);
}

/** Without such files, `start` is -1 and `end` is where they would go. */
function rangeIn(prompt: string): { start: number; end: number } {
  const form = contextFormOf(prompt);
  const start = prompt.indexOf(form.head);
  // A file's text may look like what follows the files.
  const from = Math.max(start, prompt.lastIndexOf("</project_context>"), 0);
  const next = prompt.slice(from).search(form.next);
  return { start, end: next < 0 ? prompt.length : from + next };
}

/** What these files take up in a prompt like this one. */
export function textOfFiles(files: ContextFile[], prompt = ""): string {
  const { opening, closing } = contextFormOf(prompt);
  return files.map(({ path, content }) => opening(path) + content + closing).join("\n\n");
}

export function hasFile(prompt: string, { path, content }: ContextFile): boolean {
  return prompt.includes(path) || prompt.includes(content.trim());
}
