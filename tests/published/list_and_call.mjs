// Usage: node list_and_call.mjs 1|2 < servers.json
// For each scripted server, prints what that major version of the official client makes of it.
import { readFileSync } from "node:fs";

const packages = { 1: "@modelcontextprotocol/sdk/client/index.js", 2: "@modelcontextprotocol/client" };
const { Client } = await import(packages[process.argv[2]]);
console.debug = console.error; // Only the outcomes go to stdout.

function transportTo(results) {
  return {
    async start() {},
    async close() {},
    async send({ id, method }) {
      if (id !== undefined) setImmediate(() => this.onmessage({ jsonrpc: "2.0", id, result: results[method] }));
    },
  };
}

async function outcome(results) {
  const mode = "server/discover" in results ? { pin: "2026-07-28" } : "legacy";
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
  let stage = "list";
  try {
    await client.connect(transportTo(results));
    const { tools } = await client.listTools();
    if (!tools.length) return stage;
    stage = "call";
    if (tools.length < results["tools/list"].tools.length) return stage;
    await client.callTool({ name: tools.at(-1).name, arguments: {} });
    return "ok";
  } catch {
    return stage;
  }
}

console.log(JSON.stringify(await Promise.all(JSON.parse(readFileSync(0, "utf8")).map(outcome))));
