"""A stdio server that starts at once and lists the tools of a file: python replay_server.py TOOLS.json"""

import json
import sys
from pathlib import Path

RESULTS = {
    "initialize": {
        "protocolVersion": "2025-11-25",
        "capabilities": {"tools": {}},
        "serverInfo": {"name": "replay", "version": "1"},
    },
    "tools/list": {"tools": json.loads(Path(sys.argv[1]).read_bytes())},
    "tools/call": {"content": [{"type": "text", "text": "No such record. Check the id."}], "isError": True},
}

for request in map(json.loads, sys.stdin):
    if "id" in request:
        result = RESULTS.get(request["method"])
        reply = {"result": result} if result else {"error": {"code": -32601, "message": "Method not found"}}
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
