import { firstDifference, offeredTools, requestText } from "@pi-claude/model-server";
import { contentBlocks } from "@pi-claude/wire-protocol";
import { IMAGE, LATE_TOOL, LONG_TOOL, NEW_PROMPT, NOTES, type Played } from "./scenario.ts";

/** What the scenario has shown of one version. */
interface Verdict {
  /** What no version may do. Any of these fails the run. */
  faults: string[];
  requests: string;
  history: "turns" | "text";
  /** How many of the earlier replies had their thinking in the last request. */
  thinking: string;
  /** The steps with a request that did not start with the one before. */
  cacheMisses: string[];
  notices: string[];
}

const ENDINGS = "toolUse stop stop length stop toolUse stop stop stop";

export function judge({ steps, notices }: Played, version: string): Verdict {
  const requests = steps.flatMap((step) => step.requests);
  const scripted = steps.reduce((sum, step) => sum + step.scripted, 0);
  const { body } = requests.at(-1) ?? { body: { model: "", messages: [] } };
  const said = requestText(body);
  const blocks = body.messages.flatMap(contentBlocks);
  const endings = steps.flatMap((step) => step.endings).join(" ");
  const places = steps.map(({ prompt }) => said.indexOf(prompt));
  const cacheMisses = steps.flatMap(({ name, requests: own }) => {
    const missed = own.some((one) => one !== requests[0] && firstDifference(requests[requests.indexOf(one) - 1], one));
    return missed ? name : [];
  });

  const rules = {
    "each step asks the model once": steps.every((step) => step.requests.length === step.scripted),
    "the service refuses no request": requests.every(({ refusal }) => !refusal),
    [`the replies end as scripted (${endings})`]: endings === ENDINGS,
    "thinking and effort are pi's": requests.every(
      ({ body }) => body.thinking?.type === "adaptive" && body.output_config?.effort === "medium",
    ),
    "the prompts arrive in order": places.every((place, at) => place > (places[at - 1] ?? -1)),
    "the tool's result and the cut reply arrive": said.includes(NOTES) && said.includes("This is cut"),
    "the image arrives": blocks.some((block) => block.source?.data === IMAGE.data),
    "the changed prompt arrives": said.includes(NEW_PROMPT),
    "long descriptions arrive whole": [LONG_TOOL, LATE_TOOL].every((tool) => arrivesWhole(tool, body)),
    "the model gets no orders of the CLI's": requests.every(
      (one) => !/# Environment|ToolSearch/.test(requestText(one)),
    ),
    "each notice names the version and the way out": notices.every(
      (notice) => notice.includes(version) && notice.includes("claude update"),
    ),
    "the user is told of cache misses, and otherwise of nothing": notices.length > 0 === cacheMisses.length > 0,
  };
  return {
    faults: Object.keys(rules).filter((rule) => !rules[rule]),
    requests: `${requests.length} for ${scripted}`,
    history: body.messages.some(({ role }) => role === "assistant") ? "turns" : "text",
    thinking: `${blocks.filter(({ type }) => type === "thinking").length} of ${scripted - 1}`,
    cacheMisses,
    notices: [...new Set(notices)],
  };
}

/** For a version that cuts a description, the rest of it is in the schema. */
function arrivesWhole({ name, description }, body): boolean {
  const tool = offeredTools(body).find((offered) => offered.name.endsWith(name));
  return `${tool?.description.replace(/\n\[Continued.*/, "")}${tool?.input_schema.description ?? ""}` === description;
}
