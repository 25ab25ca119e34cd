import { defineConfig } from "vitest/config";
import shared from "../../../vitest.config.ts";

export default defineConfig({
  test: {
    ...shared.test,
    projects: undefined,
    include: ["install/*.install.ts"],
    globalSetup: "install/pack.ts",
    testTimeout: 900_000,
    hookTimeout: 900_000,
  },
});
