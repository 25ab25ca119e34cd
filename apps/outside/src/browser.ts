const MAX_PAGES = 15;

/** Follows redirects and submits forms as they are filled in, within `origins`. Resolves with the last page. */
export async function browse(address: string, origins: string[]): Promise<string> {
  const jar = new Map<string, string>();
  let url = new URL(address);
  let form: URLSearchParams | undefined;
  for (let pages = 0; pages < MAX_PAGES; pages++) {
    if (!origins.includes(url.origin)) throw new Error(`The login led to ${url.origin}, which is no server of ours`);
    const sameOrigin = form && { origin: url.origin, "sec-fetch-site": "same-origin" };
    const headers = { accept: "text/html", cookie: [...jar.values()].join("; "), ...sameOrigin };
    const response = await fetch(url, { method: form ? "POST" : "GET", body: form, headers, redirect: "manual" });
    for (const [pair = ""] of response.headers.getSetCookie().map((cookie) => cookie.split(";"))) {
      jar.set(pair.replace(/=.*/, ""), pair);
    }
    const page = await response.text();
    if (response.status >= 400) throw new Error(`${url.pathname} answered ${response.status}: ${page}`);
    const location = response.headers.get("location");
    const next = location ?? attribute(/<form[^>]*>/.exec(page)?.[0], "action");
    if (!next) return page;
    form = location ? undefined : fields(page);
    url = new URL(next, url);
  }
  throw new Error(`The login did not end within ${MAX_PAGES} pages`);
}

function fields(page: string): URLSearchParams {
  const inputs = page.match(/<input[^>]*>/g) ?? [];
  return new URLSearchParams(
    inputs.map((input): [string, string] => [attribute(input, "name") ?? "", attribute(input, "value") ?? ""]),
  );
}

function attribute(tag: string | undefined, name: string): string | undefined {
  return new RegExp(` ${name}="([^"]*)"`).exec(tag ?? "")?.[1];
}
