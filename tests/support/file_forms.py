"""The same two tools, written in every form that a file may take."""

import json

SEARCH = {
    "name": "search",
    "description": "Finds notes, 日本語 too // even in /* these */,]",
    "inputSchema": {"type": "object", "properties": {"limit": {"type": "number", "maximum": 1e30}}},
}
PING = {"name": "ping", "description": "Checks.", "inputSchema": {"type": "object", "properties": {}}}
TOOLS = [SEARCH, PING]


def pretty(value):
    return json.dumps(value, indent=2, ensure_ascii=False)


def lines(*values):
    return "".join(json.dumps(value) + "\n" for value in values)


def reply(**result):
    return {"jsonrpc": "2.0", "id": 1, "result": result}


def api_tool(tool, key, **extra):
    return {**extra, "name": tool["name"], "description": tool["description"], key: tool["inputSchema"]}


_CLEAN = pretty({"tools": TOOLS})
_ANTHROPIC = [api_tool(tool, "input_schema", cache_control={"type": "ephemeral"}) for tool in TOOLS]
_TEXTS = {
    "clean": _CLEAN,
    "array": pretty(TOOLS),
    "reply": pretty(reply(tools=TOOLS, nextCursor=None)),
    "batch": pretty([reply(tools=TOOLS)]),
    "report": pretty({"format": 1, "score": 90, "findings": [], "tools": TOOLS, "server": {}}),
    "chat": pretty([{"type": "function", "function": api_tool(tool, "parameters")} for tool in TOOLS]),
    "responses": pretty(
        [
            {"type": "web_search"},
            *(api_tool(tool, "parameters", type="function", strict=True) for tool in TOOLS),
        ]
    ),
    "anthropic": pretty(_ANTHROPIC),
    "request": pretty(
        {"model": "claude-opus-5", "tools": [{"type": "bash_20250124", "name": "bash"}, *_ANTHROPIC]}
    ),
    "lines": lines(*TOOLS),
    "jq": "\n\n".join(map(pretty, TOOLS)),
    "pages": lines(
        {"jsonrpc": "2.0", "id": 1, "method": "tools/list"},
        reply(tools=[SEARCH], nextCursor=""),
        {"jsonrpc": "2.0", "method": "notifications/message"},
        reply(tools=[PING]),
    ),
    "listed twice": lines(reply(tools=TOOLS), reply(tools=TOOLS)),
    "comments": "/* Our\ntools */\n" + _CLEAN.replace("\n  ]", ", // the last\n  ],") + " // end",
    "fenced": f"```json\n{_CLEAN}\n```\n",
    "event stream": f"event: message\nid: 7\ndata: {lines(reply(tools=TOOLS))}\n",
    "crlf": _CLEAN.replace("\n", "\r\n"),
}
FORMS = {name: text.encode() for name, text in _TEXTS.items()} | {
    encoding: _TEXTS["crlf"].encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be")
}
