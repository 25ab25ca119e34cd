import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { FoundPlugins } from "../plugins/types.ts";
import type { CarryOverCheck, Notices } from "./report.ts";
import type { CarryOverOptions, Kind, Place } from "./settings.ts";

/** What the parts of one pi session share. */
export interface Shared {
  options: CarryOverOptions;
  place: Place;
  notices: Notices;
  plugins(ctx: ExtensionContext): FoundPlugins;
  /** Whether the config asks for it, and no flag of pi's leaves it out. */
  isOn(kind: Kind): boolean;
  /** Whether such a flag leaves it out. */
  isFlaggedOff(kind: Kind): boolean;
}

/** What Claude Code has of one kind. */
export interface Survey {
  kind: Kind | "permissions" | "hooks";
  /** Such as "3 files". It names and quotes nothing. */
  found: string;
  /** For the doctor, where a count says too little. */
  names?: string[];
  /** What it adds to each request. */
  text: string;
  /** What it adds beyond `text`, in words. */
  uncounted?: string;
}

/** Some kinds of Claude Code's files, as one pi session has them. */
export interface Part {
  /** The doctor's rows for the kinds that are on. */
  check(ctx: ExtensionContext): CarryOverCheck[];
  /** Those of these kinds of which there is something, whether or not they are on. It writes nothing and tells nobody. */
  survey(kinds: Kind[], ctx: ExtensionContext): Survey[];
  /** What the `claude` program does not read by itself, for requests that have its system prompt in place of pi's. */
  withoutPrompt(ctx: ExtensionContext): string;
}
