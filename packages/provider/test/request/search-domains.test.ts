import { expect, test } from "vitest";
import { domainMark } from "../../src/request/search-domains.ts";

/** Whether `url` is marked with `entry` allowed, and with it blocked. */
const marks = (entry, url) =>
  ["allowedDomains", "blockedDomains"].map((list) => domainMark(url, { [list]: ["other.test", entry] }) !== undefined);

test.each([
  ["example.com", "https://example.com"],
  ["example.com", "http://a.b.example.com:8080/c?d#e"],
  ["Example.COM", "https://EXAMPLE.com./"],
  ["example.com/blog", "https://www.example.com/blog/post-1"],
  ["example.com/blog/", "https://example.com/Blog?page=2"],
  ["example.com/blog", "https://example.com/x/../%62log/1"],
  ["example.com/*", "https://example.com"],
  ["example.com/blog*", "https://example.com/blogs"],
  ["example.com/*/articles", "https://example.com/2024/05/articles/1"],
  ["example.com/*.pdf", "https://example.com/a/100%.pdf"],
  ["bücher.example/süß", "https://xn--bcher-kva.example/s%C3%BC%C3%9F"],
  ["xn--bcher-kva.example", "https://BÜCHER.example/"],
  [" https://example.com/ ", "https://example.com/a"],
  ["*.example.com", "https://docs.example.com/"],
])("%j covers %s", (entry, url) => {
  expect(marks(entry, url)).toEqual([false, true]);
});

test.each([
  ["example.com", "https://notexample.com/"],
  ["example.com", "https://example.com.evil.test/"],
  ["example.com", "https://example.com@evil.test/"],
  ["example.com", "https://evil.test\\@example.com/"],
  ["example.com", "https://evil.test/example.com?example.com"],
  ["example.com", "https://ex\u0430mple.com/"],
  ["docs.example.com", "https://example.com/"],
  ["docs.example.com", "https://api.example.com/"],
  ["example.com/acme", "https://example.com/acme-fake"],
  ["example.com/blog", "https://example.com/blog/../shop"],
  ["example.com/*/articles", "https://example.com/articles"],
  ["example.com/*/articles", "https://example.com/a?next=/articles"],
  ["ex*.com", "https://example.com/"],
  ["", "https://example.com/"],
])("%j does not cover %s", (entry, url) => {
  expect(marks(entry, url)).toEqual([true, false]);
});

test.each(["", "example.com/page", "file://example.com/page"])("%j cannot be checked, so it is marked", (url) => {
  expect(marks("example.com", url)).toEqual([true, true]);
});

test("a mark shows a look-alike host in ASCII", () => {
  const mark = domainMark("https://ex\u0430mple.com/", { allowedDomains: ["example.com"] });
  expect(mark).toBe("xn--exmple-4nf.com, outside allowed_domains");
});

test("without a list nothing is marked", () => {
  expect(domainMark("anything", { allowedDomains: [] })).toBeUndefined();
});
