import json

import pytest

from schema_auditor.model.catalog import Flaw, FlawKind
from schema_auditor.model.json_value import is_too_deep
from schema_auditor.model.limits import MAX_TOOLS
from tests.mocks.http_server import HttpMock
from tests.mocks.scripted import StdioMock, captured, failure_of

ODD_TOOLS = [{"z": 1, "name": "a", "annotations": {"readOnlyHint": "yes"}}, None, 5, {"inputSchema": []}, {}]


def raw_page(tools):
    return {"raw": '{"jsonrpc":"2.0","id":$ID,"result":{"tools":[' + tools + "]}}\n"}


def listing(tmp_path, *steps, **options):
    return StdioMock(tmp_path, on={"tools/list": list(steps)}, **options).target


def test_every_page_is_read_exactly_as_sent(tmp_path):
    catalog = captured(StdioMock(tmp_path, tools=ODD_TOOLS, page_size=2).target)
    assert json.dumps(catalog.tools) == json.dumps(ODD_TOOLS)
    assert catalog.wire.pages == ({"nextCursor": "2"}, {"nextCursor": "4"}, {})
    assert catalog.wire.second_listing == ("a", None, None, None, None)


@pytest.mark.parametrize("style", ["stdio", "json", "events", "legacy"])
def test_flaws_of_the_text_are_placed_on_their_tools(tmp_path, style):
    page = raw_page(r'{"a":1,"a":2},{"b":NaN},{"c":"\ud800"},' + '{"d":"\xff"},{"e":"\xc3\xa9"}')
    with HttpMock(tmp_path, style, on={"tools/list": [page]}) as mock:
        catalog = captured(listing(tmp_path, page) if style == "stdio" else mock.target)
    assert catalog.tools == [{"a": 2}, {"b": None}, {"c": "\ufffd"}, {"d": "\ufffd"}, {"e": "é"}]
    assert catalog.flaws == (
        Flaw(FlawKind.DUPLICATE_KEY, 0, "/a"),
        Flaw(FlawKind.NOT_FINITE, 1, "/b"),
        Flaw(FlawKind.INVALID_UNICODE, 2, "/c"),
        Flaw(FlawKind.INVALID_UNICODE, 3, "/d"),
    )


def test_a_flaw_on_a_later_page_counts_the_earlier_tools(tmp_path):
    mock = StdioMock(tmp_path, tools=[{}, {}, {"x": float("inf")}], page_size=2)
    assert captured(mock.target).flaws == (Flaw(FlawKind.NOT_FINITE, 2, "/x"),)


@pytest.mark.parametrize("depth", [900, 100_000])
def test_one_tool_too_deep_does_not_cost_the_others(tmp_path, depth):
    deep, good = captured(listing(tmp_path, raw_page("[" * depth + "]" * depth + ',{"name":"a"}'))).tools
    assert is_too_deep(deep)
    assert good == {"name": "a"}


ENDLESS = {"raw": '{"jsonrpc":"2.0","id":$ID,"result":{"tools":[{}],"nextCursor":"$ID"}}\n'}


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"result": {"tools": [{}], "nextCursor": "again"}}, '"again" of tools/list came twice'),
        ({"result": {"tools": [{}], "nextCursor": 2}}, "is not a string"),
        (ENDLESS, "more than 1,000 pages"),
        ({"result": {"tools": [0] * (MAX_TOOLS + 1)}}, "more than 50,000 tools"),
        ({"result": {"tools": {}}}, 'no "tools" array'),
        ({"error": {"code": -32603, "message": "Database is down"}}, "Database is down"),
    ],
)
def test_a_list_that_cannot_be_read_whole_is_refused(tmp_path, step, cause):
    assert cause in failure_of(listing(tmp_path, step))


def test_a_failed_later_page_fails_the_capture(tmp_path):
    def intercept(request):
        if "cursor" in request.message.get("params", {}):
            error = {"jsonrpc": "2.0", "id": request.message["id"], "error": {"code": -32602}}
            return 200, {}, json.dumps(error).encode()
        return None

    with HttpMock(tmp_path, intercept=intercept, tools=[{}, {}], page_size=1) as mock:
        assert "Page 2 of tools/list failed" in failure_of(mock.target)


def test_an_empty_cursor_is_followed_only_from_2026(tmp_path):
    page = {"result": {"tools": [{}], "nextCursor": ""}}
    assert captured(listing(tmp_path, page)).tools == [{}]
    assert "came twice" in failure_of(listing(tmp_path, page, revision="2026-07-28"))


def test_a_server_without_tools_is_explained(tmp_path):
    on = {
        "initialize": [{"result": {"protocolVersion": "2025-06-18", "capabilities": {"prompts": {}}}}],
        "tools/list": [{"error": {"code": -32601, "message": "Method not found"}}],
    }
    assert "declares no tools capability" in failure_of(StdioMock(tmp_path, on=on).target)


@pytest.mark.parametrize("ending", [{"exit": 0}, {"sleep": 60}])
def test_a_failed_second_listing_costs_nothing_else(tmp_path, ending):
    catalog = captured(listing(tmp_path, "answer", ending))
    assert (len(catalog.tools), catalog.wire.second_listing) == (1, None)
