// What takes the place of pi-ai's compat entry point, for a pi that runs this source: in another package, or where no
// build can be made. A bundle cannot wait for an import, so there the extension's entry hands over the same names.
import * as piAi from "@mariozechner/pi-ai";

interface Successors {
  builtinProviders?(): { id: string; stream: unknown }[];
  getBuiltinModels?(provider: string): piAi.Model<string>[];
}

/** pi 0.73 has no such module, so the name stays out of sight of tools that resolve imports beforehand. */
const MODULE: string = "@mariozechner/pi-ai/providers/all";

export const { builtinProviders, getBuiltinModels }: Successors = "createModels" in piAi ? await import(MODULE) : {};
