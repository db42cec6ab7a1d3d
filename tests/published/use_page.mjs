// Uses HTML reports as a reader would, and prints what it saw: node use_page.mjs BROWSER SHOP_URL HOSTILE_URL
import { chromium } from "playwright-core";

const [executablePath, shop, hostile] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
const viewport = { width: 390, height: 700 };
const page = await browser.newPage({ colorScheme: "light", viewport, permissions: ["clipboard-read"] });
page.setDefaultTimeout(15000);
const seen = { requests: [], errors: [] };
page.on("request", (request) => seen.requests.push(request.url()));
page.on("console", (message) => seen.errors.push(message.text()));
page.on("pageerror", (error) => seen.errors.push(error.message));

const settled = () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
const openAll = () => page.locator("details").evaluateAll((all) => all.forEach((one) => (one.open = true)));
async function listed() {
  await settled();
  return page.evaluate(() => ({
    count: [...document.querySelectorAll(".finding:not([hidden])")].reduce((sum, one) => sum + Number(one.dataset.count), 0),
    label: document.getElementById("shown").textContent,
    filters: Object.fromEntries([...new FormData(document.forms.filters)].filter(([, value]) => value)),
  }));
}
async function isOnScreen(selector) {
  await settled();
  const box = await page.locator(selector).boundingBox();
  return box !== null && box.y >= 0 && box.y + box.height <= viewport.height;
}

await page.goto(shop);
seen.header = await page.innerText("header");
seen.firstErrorOnScreen = await isOnScreen("#first li:has(.error) >> nth=0");
for (seen.tabs = 0; seen.tabs < 99 && !(await page.locator("select:focus").count()); seen.tabs++) await page.keyboard.press("Tab");

seen.all = await listed();
await page.keyboard.press("ArrowDown");
seen.errorsOnly = await listed();
await page.selectOption("[name=tool]", "get_order");
seen.noMatch = await page.isVisible("#no-match");
await page.goBack();
seen.back = await listed();
await page.reload();
seen.reloaded = await listed();
await page.press("[type=reset]", "Enter");
seen.cleared = await listed();

seen.byTool = {};
for (const link of await page.locator(".tokens a").all()) {
  await link.press("Enter");
  const { count, filters } = await listed();
  seen.byTool[filters.tool] = count;
}
await page.press("#baseline > p > a", "Enter");
seen.new = await listed();

const link = await page.getAttribute(".finding[data-rule=definitions-unreachable] > a", "href");
await page.goto("about:blank");
await page.goto(shop + link);
seen.linkedOnScreen = await isOnScreen(":target");
await page.press(":target .fix summary", "Enter");
await page.press(":target .copy", "Enter");
seen.copied = await page.evaluate(() => navigator.clipboard.readText());

await openAll();
seen.text = {};
for (const id of ["baseline", "findings", "clients", "tokens"]) seen.text[id] = await page.innerText(`#${id}`);
seen.deadLinks = await page.evaluate(() =>
  [...document.links].map(({ hash }) => hash.slice(1)).filter((id) => !id.includes("=") && !document.getElementById(id)),
);
seen.width = await page.evaluate(() => document.documentElement.scrollWidth);
seen.brokenWords = await page.evaluate(() => {
  const broken = [];
  const range = document.createRange();
  for (const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT); texts.nextNode(); ) {
    for (const word of texts.currentNode.data.matchAll(/[A-Za-z]+/g)) {
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word[0]);
    }
  }
  return broken;
});

await page.goto(hostile);
await page.press(".tokens a >> nth=0", "Enter");
seen.hostile = await listed();
seen.light = await background();
await page.emulateMedia({ colorScheme: "dark" });
seen.dark = await background();
await page.press("#switch", "Enter");
seen.toggled = await background();
seen.ran = await page.evaluate(() => "ran" in window);
seen.images = await page.locator("img").count();
await browser.close();
console.log(JSON.stringify(seen));
