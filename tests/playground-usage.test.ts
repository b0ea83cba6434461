import { expect, test } from "vitest";
import { assistant, connector, serve } from "./support";
import { sharedBrowser, textOf } from "./support/playground";

const open = sharedBrowser();

const files = [
  connector("mock", { price: { input: 1000, output: 2000 } }),
  connector("free"),
  assistant("shop", { prompt: "P" }),
  assistant("hobby", { prompt: "P", package: { connector: "free" } }),
];

test("the charts give tokens and cost by day to the eye, the keyboard and a screen reader", async ({ skip }) => {
  const app = await serve(files);
  for (const id of ["shop", "shop", "hobby"]) await app.ask(id);
  const days = (await app.get("/v1/usage?group_by=day")).json.data;
  skip(days.length > 1, "the requests fell on both sides of midnight");
  const page = await open(app);
  // Two days later, so that the day of these requests is not the last.
  await page.clock.setFixedTime(Date.parse(days[0].day) + 2.5 * 86_400_000);
  await page.getByRole("link", { name: "Usage" }).click();

  await textOf(page.locator(".totals")).toMatch(/Requests\s+3.*Tokens\s+45\s+Cost\s+At least \$0\.04/s);
  await page.getByText("The cost leaves out 1 model call with no known price").waitFor();
  const rows = () => expect.poll(() => page.locator("tbody tr").allInnerTexts());
  await rows().toEqual(["shop\t2\t30\t$0.04", "hobby\t1\t15\tUnknown"]);

  const tokens = page.getByRole("group", { name: /^Tokens by day/ });
  expect(await tokens.getByRole("img").count()).toBe(30);
  await page.getByLabel("Breakdown").press("Tab");
  const day = () => expect.poll(() => page.locator(":focus").getAttribute("aria-label"));
  await day().toMatch(/: 0 tokens$/);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await day().toMatch(/: 45 tokens \(shop: 30 tokens, hobby: 15 tokens\)$/);
  const [shop, hobby] = await page
    .locator(":focus [data-series]")
    .evaluateAll((bars) => bars.map((bar) => bar.getBoundingClientRect().height));
  expect(shop / hobby).toBeCloseTo(2);
  for (const key of ["Tab", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  await day().toMatch(/: At least \$0\.04 \(shop: \$0\.04, hobby: Unknown\)$/);

  await page.getByLabel("Breakdown").selectOption("model");
  await rows().toEqual(["mock-model\t2\t30\t$0.04", "free-model\t1\t15\tUnknown"]);
  await page.getByLabel("Period").selectOption("7");
  await page.reload();
  await expect.poll(() => tokens.getByRole("img").count()).toBe(7);
  await rows().toContain("mock-model\t2\t30\t$0.04");
});

test("a period with no usage says so", async () => {
  const page = await open(await serve(files));
  await page.getByRole("link", { name: "Usage" }).click();
  await textOf(page.getByRole("main")).toContain("Nothing was used in these days.");
});
