import { defineConfig } from "vitest/config";
import { SETTINGS } from "../../../vitest.config.ts";

export default defineConfig({
  test: {
    ...SETTINGS,
    include: ["install/*.install.ts"],
    globalSetup: "install/pack.ts",
    testTimeout: 900_000,
    hookTimeout: 900_000,
  },
});
