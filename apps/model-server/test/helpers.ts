import { png } from "../src/index.ts";

export const MARK = { cache_control: { type: "ephemeral" } };
export const HOUR = { cache_control: { type: "ephemeral", ttl: "1h" } };

export const words = (text, extra = {}) => ({ type: "text", text, ...extra });
export const user = (...content) => ({ role: "user", content });
export const assistant = (...content) => ({ role: "assistant", content });
export const tool = (name, input_schema = { type: "object" }) => ({ name, input_schema });
export const image = (data = png(), media_type = "image/png") => ({
  type: "image",
  source: { type: "base64", media_type, data },
});
export const note = (...content) => ({ role: "system", content });
export const deferred = (name, extra = {}) => ({ ...tool(name), defer_loading: true, ...extra });
export const mention = (name, type = "tool_addition") => ({ type, tool: { type: "tool_reference", name } });

export function request(fields = {}) {
  return { model: "claude-sonnet-4-6", max_tokens: 4096, messages: [user(words("Hi"))], ...fields };
}

export function post(server, fields, signal) {
  return fetch(`${server.url}/v1/messages?beta=true`, {
    method: "POST",
    body: JSON.stringify(request(fields)),
    signal,
  });
}

/** The whole answer to a request that is not streamed. */
export async function ask(server, fields) {
  return (await post(server, fields)).json();
}

export async function streamed(server, fields) {
  const body = await (await post(server, { ...fields, stream: true })).text();
  return [...body.matchAll(/^data: (.*)$/gm)].map(([, json]) => JSON.parse(json));
}
