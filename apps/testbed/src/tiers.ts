export const TAGS = [
  { name: "slow", description: "Only test:all runs this" },
  { name: "slow-on-cli", description: "Only test:all runs this on cli, where each request starts a process" },
  { name: "old", description: "pi 0.73 differs here, so npm test runs this there too" },
  { name: "old-on-oauth", description: "The same, for a difference that one transport is enough to show" },
  { name: "bun", description: "Bun differs here, so npm test runs this there too" },
  { name: "own", description: "npm test runs this on pi's own Anthropic provider too" },
];

/**
 * `quick` is `npm test`, `all` is `npm run test:all`, and `rest` is what the second adds to the first.
 * `title` includes the titles of the suites, which name the place, as in "cli on pi-0.73".
 */
export function isInTier(tier: string, title: string, tags: string[]): boolean {
  const quick = isQuick(title, new Set(tags));
  const answer = { quick, rest: !quick, all: true }[tier];
  if (answer === undefined) throw new Error(`TEST_TIER is "${tier}", but must be quick, rest or all`);
  return answer;
}

function isQuick(title: string, tags: Set<string>): boolean {
  if (tags.has("slow") || (tags.has("slow-on-cli") && title.includes("cli on pi-"))) return false;
  if (title.includes("anthropic on pi-") && !tags.has("own")) return false;
  if (title.includes("pi-1.11-bun")) return tags.has("bun");
  if (title.includes("oauth on pi-0.73") && tags.has("old-on-oauth")) return true;
  return tags.has("old") || !title.includes("pi-0.73");
}
