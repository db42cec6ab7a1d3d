// Reads {snippets, host} on stdin. Writes, by rule id, the tools that an SDK server lists after its snippet.
import { readFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";

const AsyncFunction = (async () => {}).constructor;
const { snippets, host } = JSON.parse(readFileSync(0, "utf8"));

async function toolsOf(snippet) {
  const server = new McpServer({ name: "billing", version: "1.0.0" });
  const body = `${snippet}\n;return typeof Args === "undefined" ? undefined : Args;`;
  const Args = await new AsyncFunction("z", "server", body)(z, server);
  if (Args && !server.server.getCapabilities().tools) {
    const { name, description, annotations } = host;
    server.registerTool(name, { description, annotations, inputSchema: Args }, () => ({ content: [] }));
  }
  const client = new Client({ name: "snippets", version: "1.0.0" });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  const { tools } = await client.request({ method: "tools/list" }, z.looseObject({}));
  await client.close();
  return tools;
}

const results = {};
for (const [id, snippet] of Object.entries(snippets)) {
  results[id] = await toolsOf(snippet).then(
    (tools) => ({ tools }),
    (error) => ({ error: String(error) }),
  );
}
console.log(JSON.stringify(results));
