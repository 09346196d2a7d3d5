import { resolve } from "node:path";
import { expect, test } from "vitest";
import { CHROMIUM, host, openPage } from "../support/browser.js";

test.skipIf(!CHROMIUM)("500 units of two sizes reach the goal while walls change", async () => {
  const page = await openPage({ viewport: { width: 1000, height: 780 } });
  await page.goto(`${await host(resolve(import.meta.dirname, "../.."))}examples/grid-units.html`);
  const status = () => page.locator("#status").textContent();
  const wanted =
    /^500 units .* Arrived: [1-9]\d+ small and [1-9]\d* large. Changes to walls: [1-9]/;
  await expect.poll(status, { timeout: 30_000 }).toMatch(wanted);

  const { x, y } = await page.locator("canvas").boundingBox();
  const colourAt = (...point) =>
    page.locator("canvas").evaluate(
      (canvas, at) =>
        canvas
          .getContext("2d")
          .getImageData(...at, 1, 1)
          .data.join(),
      point,
    );
  await page.mouse.click(x + 55, y + 55);
  await expect.poll(() => colourAt(55, 55), { timeout: 10_000 }).toBe("20,128,74,255");
  if (process.env.SHOT) await page.screenshot({ path: process.env.SHOT });
});
