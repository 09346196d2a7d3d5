import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { extname, join, resolve } from "node:path";
import { chromium, firefox } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { program } from "./needs.js";

/** The headless shell comes first, since it takes half the time of the whole browser. */
export const CHROMIUM = program(
  "CHROMIUM",
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
);

/** `TEST_BROWSER=firefox` runs the same tests there, but those that only Chromium's driver can. */
export const IN_FIREFOX = process.env.TEST_BROWSER === "firefox";

function launch() {
  if (!IN_FIREFOX) return chromium.launch({ executablePath: CHROMIUM });
  // A stock Firefox, by WebDriver BiDi. From 1.65 on, playwright-core needs a newer one than the ESR.
  const executablePath = program("FIREFOX", "firefox-esr", "firefox");
  return firefox.launch({ channel: "moz-firefox", executablePath });
}

export const DIST = resolve(import.meta.dirname, "../../dist");

let browser;
afterAll(async () => (await browser)?.close());

/** A new page. The test fails if it logs an error or asks for anything beyond this machine. */
export async function openPage(options) {
  browser ??= launch();
  const context = await (await browser).newContext(options);
  const page = await context.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => {
    // Chromium logs a failed request, and Firefox does not.
    const isOwn = message.type() === "error" && !message.text().includes("Failed to load resource");
    if (isOwn) problems.push(message.text());
  });
  page.on(
    "response",
    (response) => response.status() === 404 && problems.push(`404: ${response.url()}`),
  );
  page.on("request", (request) => {
    if (/^https?:\/\/(?!127\.0\.0\.1)/.test(request.url())) problems.push(request.url());
  });
  onTestFinished(async () => {
    await context.close();
    expect(problems).toEqual([]);
  });
  return Object.assign(page, { problems });
}

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** A plain static host for a folder, until the test ends. `pages` adds files by their paths. */
export async function host(folder, pages = {}) {
  const server = createServer(({ url }, response) => {
    const name = url.split("?")[0].replace(/\/$/, "/index.html");
    const path = join(folder, name);
    const content = pages[name] ?? (existsSync(path) ? readFileSync(path) : undefined);
    const type = `${TYPES[extname(name)] ?? "text/plain"}; charset=utf-8`;
    response.writeHead(content === undefined ? 404 : 200, { "content-type": type }).end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

/**
 * A page with this markup, under a strict CSP. Each element in it comes by one script tag from
 * another origin. `page.events(name)` gives the details of the events so far, and `page.read(name)`
 * a property of the only element.
 */
export async function openElements(markup, { files, workers = true, css, ...options } = {}) {
  const cdn = await host(DIST);
  const names = new Set(markup.match(/(?<=<playout-)\w+/g));
  const policy =
    `default-src 'self'; img-src data:; script-src ${cdn} 'wasm-unsafe-eval'${names.has("game") ? " data:" : ""}; ` +
    `worker-src ${workers ? "blob:" : "'none'"}`;
  const index = `<!doctype html><html lang="en"><title>Test</title><link rel="icon" href="data:,">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    ${[...names].map((name) => `<script src="${cdn}elements/${name}.js"></script>`).join("")}
    ${css ? '<link rel="stylesheet" href="host.css">' : ""}
    <main><h1>Test</h1>${markup}</main>`;
  const page = await openPage(options);
  await page.addInitScript(() => {
    const { dispatchEvent } = EventTarget.prototype;
    window.heard = [];
    EventTarget.prototype.dispatchEvent = function (event) {
      window.heard.push(event);
      return dispatchEvent.call(this, event);
    };
  });
  await page.goto(await host(DIST, { "/index.html": index, "/host.css": css, ...files }));
  const details = (name) => window.heard.filter((e) => e.type === name).map((e) => e.detail);
  const only = page.locator(`playout-${[...names][0]}`);
  return Object.assign(page, {
    events: (name) => page.evaluate(details, name),
    read: (name) => only.evaluate((element, key) => element[key], name),
  });
}

export const PHONE = {
  viewport: { width: 320, height: 640 },
  hasTouch: true,
  isMobile: true,
  colorScheme: "dark",
  reducedMotion: "reduce",
};

/** A finger goes down on the first point, passes the others, and lifts. Only in Chromium. */
export async function touch(page, ...points) {
  const session = await page.context().newCDPSession(page);
  const send = (type, touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  for (const [i, point] of points.entries()) await send(i ? "touchMove" : "touchStart", [point]);
  await send("touchEnd", []);
}

/** The name and the text of the file that `click` downloads. */
export async function downloaded(page, click) {
  if (!IN_FIREFOX) {
    const [file] = await Promise.all([page.waitForEvent("download"), click()]);
    return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
  }
  // Its driver does not tell of a download, so the link is read as it is clicked.
  await page.evaluate(() => {
    const create = URL.createObjectURL;
    let blob;
    URL.createObjectURL = (given) => create((blob = given));
    window.saved = new Promise((done) => {
      HTMLAnchorElement.prototype.click = async function () {
        done({ name: this.download, text: await blob.text() });
      };
    });
  });
  await click();
  return page.evaluate(() => window.saved);
}

/** `others` are more files for the same drop, by name. */
export async function dropFile(locator, name, content, others = {}) {
  const drop = (element, files) => {
    const dataTransfer = new DataTransfer();
    for (const [fileName, bytes] of files) {
      dataTransfer.items.add(new File([new Uint8Array(bytes)], fileName));
    }
    element.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
  };
  const files = [[name, content], ...Object.entries(others)];
  await locator.evaluate(
    drop,
    files.map(([each, bytes]) => [each, [...Buffer.from(bytes)]]),
  );
}

export async function expectAccessible(page) {
  await page.evaluate(createRequire(import.meta.url)("axe-core").source);
  const { violations } = await page.evaluate("axe.run()");
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

export async function expectNoSidewaysScroll(page) {
  const excess = () => document.documentElement.scrollWidth - document.documentElement.clientWidth;
  expect(await page.evaluate(excess)).toBe(0);
}

/** Each of `[name, value, message]` shows its message in place, until it is taken away. */
export async function expectAttributesRefused(page, tag, cases) {
  const element = page.locator(tag);
  const alerts = () => page.getByRole("alert").allTextContents();
  for (const [name, value, message] of cases) {
    await element.evaluate((el, pair) => el.setAttribute(...pair), [name, value]);
    await expect.poll(alerts).toEqual([expect.stringContaining(message)]);
    expect((await page.events("playout-error")).at(-1).message).toContain(message);
    await element.evaluate((el, key) => el.removeAttribute(key), name);
    await expect.poll(alerts).toEqual([]);
  }
}
