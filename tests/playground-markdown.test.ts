import { expect, test } from "vitest";
import { assistant, say, serveShared } from "./support";
import { chat, finished, send, sharedBrowser } from "./support/playground";

const open = sharedBrowser();

const app = serveShared(assistant("a", { prompt: "P" }));

/** Each text as a paragraph of one answer, and the markup that it became, with a link as `[text](address)`. */
async function rendered(texts: string[]): Promise<string[]> {
  app.model.script(say(texts.join("\n\n")));
  const page = await open(app);
  await send(page, "hi");
  await finished(page);
  const paragraphs = await chat(page)
    .locator("[data-type=text] p")
    .evaluateAll((all) => all.map((paragraph) => paragraph.innerHTML));
  return paragraphs.map((markup) => markup.replace(/<a href="([^"]*)"[^>]*>(.*?)<\/a>/g, "[$2]($1)"));
}

async function check(cases: Record<string, string>): Promise<void> {
  expect(await rendered(Object.keys(cases))).toEqual(Object.values(cases));
}

test("one tilde stays as typed, and two strike through", () =>
  check({
    "10~20 and 30~40": "10~20 and 30~40",
    "温度10~20度，湿度30~40%": "温度10~20度，湿度30~40%",
    "~/a and ~b~": "~/a and ~b~",
    "~~gone~~, 1~2 and ~~3~4~~": "<del>gone</del>, 1~2 and <del>3~4</del>",
    "这是~~（旧的）~~价格": "这是<del>（旧的）</del>价格",
  }));

test("emphasis holds next to Chinese, Japanese and Korean punctuation", () =>
  check({
    "**注意：**请先保存": "<strong>注意：</strong>请先保存",
    "这是**“重点”**内容": "这是<strong>“重点”</strong>内容",
    "**价格（含税）**是10元，**很好。**对": "<strong>价格（含税）</strong>是10元，<strong>很好。</strong>对",
    "これは*「大事」*です": "これは<em>「大事」</em>です",
    "**스크립트(script)**는 좋다": "<strong>스크립트(script)</strong>는 좋다",
    "***重要！***请看": "<em><strong>重要！</strong></em>请看",
    "snake_case_name, 用户_名称_字段, 2 * 3 * 4": "snake_case_name, 用户_名称_字段, 2 * 3 * 4",
  }));

test("a bare address ends where such text begins", () => {
  const link = (address: string) => `[${address}](${address})`;
  return check({
    "请看https://example.com/docs了解更多": `请看${link("https://example.com/docs")}了解更多`,
    "https://example.com/a?b=1，然后https://example.org/。": `${link("https://example.com/a?b=1")}，然后${link("https://example.org/")}。`,
    "（https://example.com/a）": `（${link("https://example.com/a")}）`,
    "“https://example.com/a”": `“${link("https://example.com/a")}”`,
    "https://example.com,然后": `${link("https://example.com")},然后`,
    "https://example.com/获取更多": `${link("https://example.com/")}获取更多`,
    "https://example.com/docs/をご覧ください。": `${link("https://example.com/docs/")}をご覧ください。`,
    "www.example.com에서": "[www.example.com](http://www.example.com)에서",
    "https://zh.example.org/wiki/茶 and https://example.org/wiki/Café.": `${link("https://zh.example.org/wiki/茶")} and ${link("https://example.org/wiki/Café")}.`,
    "<https://example.com/茶。>": link("https://example.com/茶。"),
  });
});
