"""For each scripted server on stdin, prints what the installed official client makes of it."""

import json
import sys

import anyio
from mcp import ClientSession
from mcp.shared.message import SessionMessage
from mcp.types import JSONRPCMessage
from pydantic import TypeAdapter

MESSAGE = TypeAdapter(JSONRPCMessage)


async def answer(results, requests, replies):
    async for sent in requests:
        request = sent.message.model_dump()
        if "id" in request:
            reply = {"jsonrpc": "2.0", "id": request["id"], "result": results[request["method"]]}
            await replies.send(SessionMessage(MESSAGE.validate_python(reply)))


async def outcome(results):
    to_server, requests = anyio.create_memory_object_stream(8)
    replies, from_server = anyio.create_memory_object_stream(8)
    async with anyio.create_task_group() as tasks, ClientSession(from_server, to_server) as session:
        tasks.start_soon(answer, results, requests, replies)
        stage = "list"
        try:
            await (session.discover() if "server/discover" in results else session.initialize())
            listed = await session.list_tools()
            stage = "call"
            if len(listed.tools) < len(results["tools/list"]["tools"]):
                return stage
            await session.call_tool(listed.tools[-1].name, {})
        except Exception:
            return stage
        finally:
            await to_server.aclose()
        return "ok"


print(json.dumps([anyio.run(outcome, results) for results in json.load(sys.stdin)]))
