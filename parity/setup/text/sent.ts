import type { RecordedRequest } from "@pi-claude/model-server";

const CLI_HEADING = /^Base directory for this skill: .*\n\n/;
const PI_HEADING = /^<skill name=.*\nReferences are relative to .*\n\n([\s\S]*)\n<\/skill>/;
const SESSION_ID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;

/** The texts in the last user message of a step's first request. None if the program sent nothing. */
export function blocksOf([request]: RecordedRequest[]): string[] {
  const content = request?.body.messages.findLast(({ role }) => role === "user").content ?? [];
  return typeof content === "string" ? [content] : content.map(({ text }) => text);
}

/** What a program made of a skill or command, without its heading, and with one mark for every session's id. */
export function sentIn(requests: RecordedRequest[]): string | undefined {
  return blocksOf(requests).at(-1)?.replace(CLI_HEADING, "").replace(PI_HEADING, "$1").replace(SESSION_ID, "<id>");
}

/** The path of the file for `/name`. */
export function fileOf(name: string, folder: string, isSkill: boolean): string {
  return isSkill ? `${folder}/skills/${name}/SKILL.md` : `${folder}/commands/${name}.md`;
}
