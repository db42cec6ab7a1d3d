// The page as an MCP App. A result carries only the report's id, so the page reads the report through its host.
const TALLEST = 720;
const MODES = ["inline", "fullscreen"];
const filterBy = show;
const host = {};
const waiting = new Map();
let lastId = 0;

const send = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
const request = (method, params) =>
  new Promise((resolve, reject) => {
    waiting.set(++lastId, ({ result, error }) => (error ? reject(error) : resolve(result)));
    send({ id: lastId, method, params });
  });

function say(heading, text = "") {
  const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  byId("report").replaceChildren(element("h2", heading), element("p", text));
  byId("report").className = "notice";
  byId("switch").hidden = true;
}

async function showResult({ content = [], structuredContent, isError }) {
  // Some hosts drop structuredContent. Audited text never starts a line, so it cannot pose as the id.
  const text = content.flatMap((block) => block.text ?? []).join("\n");
  const id = structuredContent?.report_id ?? text.match(/^report_id: (\w+)$/m)?.[1];
  if (isError || !id) return say(isError ? "The audit could not run" : "There is no report to show", text);
  say("Loading the report…");
  try {
    const { contents } = await request("resources/read", { uri: `schema-auditor://reports/${id}/page` });
    const packed = new Blob([Uint8Array.from(atob(contents[0].blob), (char) => char.charCodeAt(0))]);
    // Our own renderer escaped it, and the page's policy runs no script but this one.
    byId("report").innerHTML = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).text();
    show("");
    expand(host.displayMode === "fullscreen");
  } catch (error) {
    say("The report could not be loaded", `${error.message}\n\n${text}`);
  }
}

function expand(isWhole) {
  byId("report").className = isWhole ? "" : "summary";
  Object.assign(byId("switch"), { hidden: false, textContent: isWhole ? "Show less" : "Show the whole report" });
}

function adopt(context) {
  Object.assign(host, context);
  style.colorScheme = host.theme ?? "";
  if (context?.displayMode && byId("filters")) expand(host.displayMode === "fullscreen");
}

const NOTIFICATIONS = new Map([
  ["ui/notifications/tool-result", showResult],
  ["ui/notifications/tool-cancelled", (params) => say("The audit was cancelled", params?.reason)],
  ["ui/notifications/host-context-changed", adopt],
]);

addEventListener("message", ({ source, data }) => {
  if (source !== parent || data?.jsonrpc !== "2.0") return;
  const { id, method } = data;
  if (!method) waiting.get(id)?.(data);
  else if (id === undefined) NOTIFICATIONS.get(method)?.(data.params);
  else if (["ping", "ui/resource-teardown"].includes(method)) send({ id, result: {} });
  else send({ id, error: { code: -32601, message: "Method not found" } });
});

// In a host's frame, following a link would load the host's own page.
addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link) return;
  event.preventDefault();
  expand(true);
  const place = show(link.getAttribute("href").slice(1));
  Object.assign(place, { tabIndex: -1 }).focus({ preventScroll: true });
  // scrollIntoView would scroll the chat too.
  scrollBy(0, place.getBoundingClientRect().top - parseFloat(getComputedStyle(place).scrollMarginTop));
});

byId("switch").addEventListener("click", () => {
  const isWhole = byId("report").className === "summary";
  expand(isWhole);
  const mode = MODES[Number(isWhole)];
  if (host.availableDisplayModes?.includes(mode)) request("ui/request-display-mode", { mode }).catch(() => {});
});

document.body.className = "app";
say("Auditing…");
request("ui/initialize", {
  protocolVersion: "2026-01-26",
  appInfo: { name: "schema-auditor", version: document.body.dataset.version },
  appCapabilities: { availableDisplayModes: MODES },
}).then(({ hostContext }) => {
  adopt(hostContext);
  send({ method: "ui/notifications/initialized" });
  new ResizeObserver(() => {
    const height = Math.min(document.body.offsetHeight, host.containerDimensions?.maxHeight ?? TALLEST, TALLEST);
    send({ method: "ui/notifications/size-changed", params: { height } });
  }).observe(document.body);
});
