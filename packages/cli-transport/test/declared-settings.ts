// The settings that the pinned CLI declares, and values to try for them.
import { text as readAll } from "node:stream/consumers";
import { reply, requestText, text } from "@pi-claude/model-server";

async function run(box, args, input = "") {
  const child = box.spawn(box.claude, ["-p", ...args]);
  child.stdin.end(input);
  return readAll(child.stdout);
}

/** The JSON schema of each setting, by name. The CLI puts it in the prompt of its command `/update-config`. */
export async function declaredSettings(box, server) {
  server.reply(reply(text("Done.")));
  await run(box, ["/update-config"]);
  const [, json] = /Settings JSON Schema\s+```json\n(.*?)\n```/s.exec(requestText(server.requests.at(-1)));
  return JSON.parse(json).properties;
}

/** The user's settings as the CLI has taken them. It drops values that it finds invalid. */
export async function acceptedSettings(box) {
  const frame = { type: "control_request", request_id: "1", request: { subtype: "get_settings" } };
  const args = ["--input-format", "stream-json", "--output-format", "stream-json", "--verbose", "--safe-mode"];
  const lines = (await run(box, args, `${JSON.stringify(frame)}\n`)).trim().split("\n");
  const { response } = lines.map((line) => JSON.parse(line)).find(({ type }) => type === "control_response");
  return response.response.sources.find(({ source }) => source === "userSettings")?.settings ?? {};
}

/** How many rounds try each two of up to 256 settings in all four states, so that none hides what another does. */
export const ALL_PAIRS = 2 + 2 * 8;

/** A value for each setting. Round 0 turns everything on and round 1 off. Later ones go by a bit of the setting's place. */
export function sampleAll(schemas, round) {
  const isOn = (at) => (round < 2 ? 0 : (at >> ((round >> 1) - 1)) & 1) === round % 2;
  return Object.fromEntries(schemas.map(([name, schema], at) => [name, sample(schema, name, isOn(at), round)]));
}

/** Successive rounds go through the choices of an enum. */
function sample(schema, name, isOn, round) {
  const { anyOf, oneOf, type, items = {}, properties = { mark: schema.additionalProperties ?? {} } } = schema;
  if ("const" in schema) return schema.const;
  if (schema.enum) return schema.enum[round % schema.enum.length];
  if (anyOf ?? oneOf) return sample((anyOf ?? oneOf)[0], name, isOn, round);
  if (type === "boolean") return isOn !== /disable/i.test(name);
  if (type === "integer" || type === "number") return Math.min(schema.maximum ?? Infinity, 100_000);
  if (type === "array") return [sample(items, name, isOn, round)];
  if (type !== "object") return "mark";
  return Object.fromEntries(Object.entries(properties).map(([key, inner]) => [key, sample(inner, key, isOn, round)]));
}
