// pi lists an extension under the name of its folder. It compiles this one file, and gives its own modules only to a
// file that it compiles. These two names reach them on every host, with or without pi-ai's compat entry point.
import { createRequire } from "node:module";
import * as ai from "@mariozechner/pi-ai";
import * as agent from "@mariozechner/pi-coding-agent";

const require = createRequire(import.meta.url);
// After an update, `/reload` has to get the new loader too.
delete require.cache[require.resolve("./load.cjs")];
const { loadExtension }: typeof import("./load.cjs") = require("./load.cjs");

// In the bundle, these stand for src/host/successors.ts.
const providers = "createModels" in ai ? await import("@mariozechner/pi-ai/providers/all" as string) : {};

export default await loadExtension({ ai: { ...ai, ...providers }, agent }, () => import("../src/index.ts"));
