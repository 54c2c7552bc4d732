import type { Browser, Page } from "playwright-core";
import type { Client } from "./client.ts";

export { axeViolations, chromiumPath, launchBrowser, scrollsSideways } from "@playmark/grader/report/testing";

/** A page with the client's cookies, on which paths are relative to `url`. */
export async function pageAs(browser: Browser, url: string, client?: Client): Promise<Page> {
  const context = await browser.newContext({ baseURL: url });
  context.setDefaultTimeout(120_000);
  await context.addCookies(Object.entries(client?.cookies ?? {}).map(([name, value]) => ({ name, value, url })));
  return context.newPage();
}
