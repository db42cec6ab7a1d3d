// Hosts our MCP App with the official app-bridge in Chromium, and prints what a reader saw:
// node use_app.mjs BROWSER AUDITOR_ARGV REVISION CALLS [SCREENSHOT_FOLDER]
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { RESOURCE_MIME_TYPE, getToolUiResourceUri } from "@modelcontextprotocol/ext-apps/app-bridge";
import { build } from "esbuild";
import { chromium } from "playwright-core";

const [executablePath, argv, revision, calls, screenshots] = process.argv.slice(2);
const [command, ...args] = JSON.parse(argv);
const capabilities = { extensions: { "io.modelcontextprotocol/ui": { mimeTypes: [RESOURCE_MIME_TYPE] } } };
const versionNegotiation = { mode: revision === "2026-07-28" ? { pin: revision } : "legacy" };
const client = new Client({ name: "host", version: "1" }, { capabilities, versionNegotiation });
await client.connect(new StdioClientTransport({ command, args, env: process.env }));
const uri = getToolUiResourceUri((await client.listTools()).tools.find(({ name }) => name === "audit_server"));
const [resource] = (await client.readResource({ uri })).contents;
const results = {};
for (const [name, call] of Object.entries(JSON.parse(calls))) results[name] = await client.callTool({ name: "audit_server", arguments: call });

const contents = 'export * from "@modelcontextprotocol/ext-apps/app-bridge"';
const bundled = await build({ stdin: { contents, resolveDir: import.meta.dirname }, bundle: true, write: false, globalName: "apps" });
const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
const page = await browser.newPage({ colorScheme: "light", viewport: { width: 720, height: 760 } });
const seen = { revision: client.getNegotiatedProtocolVersion(), mimeType: resource.mimeType, requests: [], errors: [] };
page.on("request", (request) => seen.requests.push(request.url()));
page.on("console", (message) => message.type() === "error" && seen.errors.push(message.text()));
page.on("pageerror", (error) => seen.errors.push(error.message));
await page.exposeFunction("readResource", (params) => client.readResource(params));
await page.addScriptTag({ content: bundled.outputFiles[0].text });
const app = page.frameLocator("iframe");

const mount = ({ canRead = true, ...context } = {}) =>
  page.evaluate(
    async ({ html, canRead, hostContext }) => {
      await window.bridge?.close();
      const frame = Object.assign(document.createElement("iframe"), { sandbox: "allow-scripts", style: "width: 100%; border: 0" });
      document.body.replaceChildren(frame);
      window.bridge = new apps.AppBridge(null, { name: "host", version: "1" }, canRead ? { serverResources: {} } : {}, { hostContext });
      if (canRead) bridge.onreadresource = (params) => readResource(params);
      bridge.onsizechange = ({ height }) => (frame.style.height = `${height}px`);
      bridge.onrequestdisplaymode = ({ mode }) => ({ mode: (window.mode = mode) });
      const ready = new Promise((done) => (bridge.oninitialized = done));
      await bridge.connect(new apps.PostMessageTransport(frame.contentWindow, frame.contentWindow));
      // The policy that the specification has a host apply when a page declares none.
      const policy = "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; connect-src 'none'";
      frame.srcdoc = html.replace("<head>", `<head><meta http-equiv="Content-Security-Policy" content="${policy}">`);
      await ready;
      await bridge.sendToolInput({ arguments: {} });
    },
    { html: resource.text, canRead, hostContext: { theme: "light", ...context } },
  );
const deliver = (result) => page.evaluate((params) => bridge.sendToolResult(params), result);

// Waits until the app shows `text` and its frame has the height that it needs.
async function look(name, text) {
  await app.locator("#report", { hasText: text }).waitFor();
  const height = () => page.locator("iframe").evaluate((frame) => frame.offsetHeight);
  const needed = () => app.locator("body").evaluate((body) => Math.min(body.offsetHeight, 720));
  for (let tries = 0; tries < 100 && (await height()) !== (await needed()); tries++) await page.waitForTimeout(100);
  const inside = await app.locator("body").evaluate((body) => ({
    text: body.innerText,
    background: getComputedStyle(body).backgroundColor,
    ran: "ran" in window || document.images.length > 0,
  }));
  seen[name] = { ...inside, height: await height(), fits: (await height()) === (await needed()) };
  if (screenshots) await page.screenshot({ path: `${screenshots}/${name}.png` });
}

await mount({ availableDisplayModes: ["inline", "fullscreen"] });
await look("waiting", "Auditing");
await deliver({ content: results.shop.content });
await look("summary", "Do first");
await page.evaluate(() => bridge.setHostContext({ theme: "dark" }));
await app.locator("#first a").first().click();
await look("linked", "Findings");
seen.linkedOnScreen = await app.locator(".finding:focus").evaluate((one) => one.getBoundingClientRect().top < innerHeight);
await app.locator("[name=severity]").selectOption("error");
seen.errorsShown = await app.locator("#shown").innerText();
await app.locator("[type=reset]").click();
seen.allShown = await app.locator("#shown").innerText();
await app.locator("#switch").click();
await look("collapsed", "Do first");
await app.locator("#switch").click();
await page.waitForFunction(() => window.mode === "fullscreen");
seen.teardown = await page.evaluate(() => bridge.teardownResource({}));

await mount();
await deliver(results.hostile);
await app.locator("#switch").click();
await look("hostile", "Do first");
await mount();
await deliver(results.failed);
await look("failed", "could not run");
await mount();
await page.evaluate(() => bridge.sendToolCancelled({ reason: "<b>user action</b>" }));
await look("cancelled", "cancelled");
await mount({ canRead: false });
await deliver(results.shop);
await look("unreadable", "could not be loaded");

await Promise.all([browser.close(), client.close()]);
console.log(JSON.stringify({ ...seen, counts: results.shop.structuredContent.counts }));
