import { expect } from "@playwright/test";
import {
  chip,
  collisionsIn,
  downloaded,
  expectAccessible,
  finished,
  resultsOf,
  pointsIn,
  rowsOf,
  submitToy,
  test,
} from "./helpers";

test("two clicks answer what signs at level 1 in 16 KiB, and the link keeps the answer", async ({ page }) => {
  const fitting = (await resultsOf("level=1&latest=true&sort=sign_cycles")).filter(
    (row) => row.sign_ram !== null && row.sign_ram + row.secret_key + row.signature <= 16384,
  );
  await page.goto("/");
  await chip(page, "NIST level", "1").click();
  await chip(page, "My device's RAM", "16").click();
  await expect(page).toHaveURL(/level=1&ram=16$/);
  await page.reload();
  await expect(page.getByRole("region", { name: "Fastest" })).toContainText(fitting[0].scheme);
  await expect(rowsOf(page, "Results")).toHaveCount(fitting.length);
  await expect.poll(() => pointsIn(page, "published")).toBe(fitting.length);
  await expect(page.locator("svg .labels")).toContainText(fitting[0].scheme);
  const atLevel = (await resultsOf("level=1&latest=true")).length;
  const selection = page.getByRole("status", { name: "Selection" });
  await expect(selection).toContainText(`${fitting.length} of ${atLevel} results (level 1) fit in 16`);

  const doubtful = selection.getByRole("button", { name: "more might fit" });
  const count = parseInt(await doubtful.innerText());
  await doubtful.click();
  await expect(selection).toContainText("not fully known");
  await expect(rowsOf(page, "Results")).toHaveCount(count);
  await expect(page.getByRole("region", { name: "Fastest" })).toHaveCount(0);
  await page.getByRole("button", { name: "Plot stack" }).click();
  await expect(page.getByRole("img", { name: "against sign stack" })).toBeVisible();

  await page.getByLabel("RAM, KiB").fill("20");
  await page.evaluate(() => history.go(-3));
  await expect(chip(page, "My device's RAM", "16")).toHaveAttribute("aria-pressed", "false");
  await expect(page.getByLabel("RAM, KiB")).toHaveValue("");
});

test("going back from a result returns to the same place in the table", async ({ page }) => {
  await page.goto("/?origin=published");
  const link = rowsOf(page, "Results").getByRole("link").last();
  await link.scrollIntoViewIfNeeded();
  // The router notes a position a moment after the scrolling.
  await page.waitForFunction(() =>
    Object.values(sessionStorage).some((saved) => /"scrollY":[1-9]/.test(saved)),
  );
  await link.click();
  await expect(page.getByText("Security status")).toBeInViewport();
  await page.goBack();
  await expect(link).toBeInViewport();
});

test("the whole chart is legible, says what it mixes, and gives each point's source", async ({ page }) => {
  await page.goto("/");
  await expect(page.locator("figcaption")).toContainText("different origins: modelled, published");
  await expect(page.locator("figcaption")).toContainText("median error");
  expect(await collisionsIn(page)).toEqual([]);
  await expect(page.locator('[aria-label="x-axis tick label"] text')).toHaveCount(
    await page.locator('[aria-label="x-grid"] line').count(),
  );
  const position = /M([\d.]+),([\d.]+)/.exec(await page.locator("path.published").last().getAttribute("d"));
  await page.locator(".chart svg").hover({ position: { x: Number(position[1]), y: Number(position[2]) } });
  await expect(page.locator('[aria-label="tip"]')).toContainText("pqm4, benchmarks.csv");
  await expectAccessible(page);
});

test("a board sets the clock, and the selection exports in four formats", async ({ page }) => {
  const [fastest] = await resultsOf("family=ML-DSA&sort=verify_cycles");
  await page.goto("/?family=ML-DSA&op=verify&x=signature");
  await page.getByLabel("My board").selectOption("stm32f4discovery");
  await page.getByLabel("Y axis").selectOption("ms");
  await expect(page.getByRole("img", { name: "Verify time at 24 MHz against signature" })).toBeVisible();
  const save = (name: string) => downloaded(page, page.getByRole("button", { name: `Export ${name}` }));
  const csv = await save("CSV");
  expect(csv).toContain(
    `published,${fastest.verify_cycles},${Math.round(fastest.verify_cycles / 24) / 1000},`,
  );
  expect(csv.trim().split("\n")).toHaveLength((await rowsOf(page, "Results").count()) + 1);
  expect(await save("Markdown")).toContain(`| ${fastest.scheme} |`);
  expect(await save("LaTeX")).toContain("FIPS 204");
  const svg = await save("SVG");
  expect(svg).not.toContain("var(--");
  const text = await page.evaluate(
    (file) => new DOMParser().parseFromString(file, "image/svg+xml").documentElement.textContent,
    svg,
  );
  expect(text).toMatch(
    /^Verify time at 24 MHz.*\(ML-DSA\) fit in 128.KiB.*published.*FIPS 204.*benchmarks\.csv/s,
  );
});

test("it works by keyboard, and a senseless link still opens", async ({ page }) => {
  await page.goto("/?x=nonsense&fit=unknown&ram=-3&page=1e9&op=%00&mhz=NaN&sort=constructor");
  await expect(rowsOf(page, "Results").first()).toBeVisible();
  for (const key of ["Tab", "Enter", "Tab", "Tab", "Space"]) await page.keyboard.press(key);
  await expect(page.getByRole("heading", { name: "Verify cycles against verify RAM" })).toBeVisible();
  await page.getByRole("button", { name: "Signature", exact: true }).press("Enter");
  const [smallest] = await resultsOf("sort=signature&latest=true");
  await expect(rowsOf(page, "Results").first()).toContainText(`${smallest.signature}\u00a0B`);
});

test("a result appears without a reload, and a private one does not", async ({ page }) => {
  await page.goto("/?q=newcomer");
  await expect(page.getByText("No result matches")).toBeVisible();
  await finished(await submitToy("newcomer/secret", { quick: true, runs: 1, private: true }));
  await submitToy("newcomer/ref", { quick: true, runs: 1 });
  await expect(rowsOf(page, "Results")).toHaveText([/newcomer\/ref.*modelled/]);
});

test("errors say what to do next", async ({ page }) => {
  await page.addInitScript(() => (sessionStorage.seen ??= localStorage["pqrig.token"] = "revoked"));
  await page.goto("/diff?before=none");
  await expect(page.getByRole("alert")).toContainText("no such result");
  await page.goto("/results/cut%E0%A4");
  await expect(page.getByRole("alert")).toContainText("no such result");
  // The outage lasts until the button is pressed, so that nothing else can end the error.
  await page.evaluate(() =>
    addEventListener("click", ({ target }) => (window.retried = target.textContent === "Try again"), true),
  );
  await page.route("**/results/table*", async (route) =>
    (await page.evaluate(() => window.retried)) ? route.continue() : route.abort(),
  );
  await page.getByRole("link", { name: "choose from all results" }).click();
  await expect(page.getByRole("alert")).toContainText("that pqrig up is running");

  await page.getByRole("button", { name: "Try again" }).click();
  await expect(rowsOf(page, "Results").first()).toBeVisible();
});

test("a page that failed in an outage loads when the service is back", async ({ page }) => {
  const [row] = await resultsOf("scheme=ml-dsa-44");
  let down = true;
  await page.route("**/api/v1/**", (route) => (down ? route.abort() : route.continue()));
  await page.goto(`/results/${row.id}`);
  await expect(page.getByRole("alert")).toContainText("does not answer");
  down = false;
  await expect(page.getByRole("heading", { level: 1 })).toContainText("ml-dsa-44");
});
