import json
import os
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from schema_auditor.model.catalog import Catalog, Flaw, FlawKind, ServerInfo
from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import is_too_deep
from schema_auditor.model.limits import MAX_BYTES, MAX_TOOLS
from schema_auditor.sources.files.positions import Locator
from schema_auditor.sources.files.reader import inline_catalog, parse_catalog, read_catalog
from tests.support.file_forms import FORMS, PING, SEARCH, TOOLS, api_tool, lines, reply
from tests.support.json_values import json_values


def parse(text):
    return parse_catalog(text.encode(), "tools.json")


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_catalog(form, tmp_path):
    (tmp_path / "tools").write_bytes(FORMS[form])
    assert read_catalog(tmp_path / "tools") == Catalog(TOOLS)


@pytest.mark.parametrize(
    ("value", "tools"),
    [
        (SEARCH, [SEARCH]),
        (json.dumps(TOOLS), TOOLS),
        (tuple(TOOLS), TOOLS),
        ([], []),
        ({"tools": []}, []),
        (reply(tools=[]), []),
        ([SEARCH, None, 7], [SEARCH, None, 7]),
        ({"tools": [{"name": 1}]}, [{"name": 1}]),
        ({"name": "a", "description": "No schema."}, [{"name": "a", "description": "No schema."}]),
        ([{"type": "function", "function": {"name": "ping", "description": "Checks."}}], [PING]),
    ],
)
def test_inline_values(value, tools):
    assert inline_catalog(value).tools == tools


def test_snake_case_from_an_mcp_server_is_a_fault_and_stays():
    wrong = api_tool(SEARCH, "input_schema")
    for value in (reply(tools=[wrong]), {"server": {}, "tools": [wrong]}, [wrong, PING]):
        assert inline_catalog(value).tools[0] == wrong


def test_a_dump_keeps_the_servers_identity():
    server = {"name": "n", "version": "1", "instructions": "i", "revision": "2025-11-25", "transport": "sse"}
    assert inline_catalog({"server": server, "tools": TOOLS}).server == ServerInfo(**server)


def test_a_transcript_gives_the_servers_identity():
    hello = reply(protocolVersion="2025-06-18", serverInfo={"name": "notes", "version": 2}, instructions="Hi")
    assert parse(lines(hello, reply(tools=TOOLS))).server == ServerInfo("notes", None, "Hi", "2025-06-18")


def test_flaws_point_into_the_converted_tool():
    text = (
        '{"n": NaN, "tools": [{"type": "web_search"}, {"function": {"name": "a", "parameters": {"b": NaN}}}]}'
    )
    assert parse(text).flaws == (
        Flaw(FlawKind.NOT_FINITE, None, "/n"),
        Flaw(FlawKind.NOT_FINITE, 0, "/inputSchema/b"),
    )


def test_inline_values_are_repaired_too():
    deep = {}
    for _ in range(20_000):
        deep = {"items": deep}
    catalog = inline_catalog([{"name": "\ud800", "inputSchema": deep}, PING])
    assert catalog.flaws == (Flaw(FlawKind.INVALID_UNICODE, 0, "/name"),)
    assert is_too_deep(catalog.tools[0])
    assert catalog.tools[1] == PING


def test_inline_values_must_be_json():
    cycle = []
    cycle.append(cycle)
    for value in (cycle, [{"name": {"a set"}}]):
        with pytest.raises(AuditError, match="not JSON"):
            inline_catalog(value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (" \n// hunter2", "empty"),
        ('{"tools": [\n  hunter2', "line 2, column 3"),
        (lines(SEARCH) + '{"name": "hunter2', "line 2, column 10"),
        ('{"name": "hunter2", "version": "1.0.0", "description": "hunter2"}', "No tools"),
        ('[{"name": "hunter2"}]', "No tools"),
        ('"hunter2"', "No tools"),
        ("{}", "No tools"),
        ('{"tools": {"hunter2": {}}}', "No tools"),
        ('{"mcpServers": {"hunter2": {}}}', "`schema-auditor setup`.*`schema-auditor audit NAME`"),
        ('{"servers": {"hunter2": {"url": "x"}}}', "client's config"),
        ('{"projects": {"/hunter2": {"mcpServers": {}}}}', "client's config"),
        ('[mcp_servers.hunter2]\ncommand = "x"', "client's config"),
        (
            '{"jsonrpc": "2.0", "error": {"code": -32601, "message": "hunter2"}}',
            r"error reply \(code -32601\)",
        ),
        (lines(reply(resources=["hunter2"])), "result.tools"),
        (lines({"tools": TOOLS, "nextCursor": "hunter2"}), "only part"),
        (lines(reply(tools=TOOLS, nextCursor="2"), {"jsonrpc": "2.0", "error": {}}), "only part"),
        (lines({"tools": [SEARCH]}, {"tools": [PING]}), "2 different lists"),
        (lines({"tools": [SEARCH]}, PING), "mixed"),
    ],
)
def test_refusals_name_the_file_and_cause_and_quote_nothing(text, message):
    with pytest.raises(AuditError, match=rf"^tools\.json: .*{message}") as error:
        parse(text)
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize("number", [MAX_TOOLS + 1, 5 * MAX_TOOLS])
def test_too_many_tools_are_refused(number):
    with pytest.raises(AuditError, match="more than 50,000 tools"):
        inline_catalog([{"inputSchema": 1}] * number)


def test_a_relative_path_names_the_folder_tried(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(AuditError, match="No such file") as error:
        read_catalog("tools.json")
    assert str(tmp_path) in str(error.value)


def test_what_is_not_a_file_is_refused(tmp_path):
    with pytest.raises(AuditError, match="folder"):
        read_catalog(tmp_path)
    with pytest.raises(AuditError, match="not a valid path"):
        read_catalog("a\0b")


@pytest.mark.skipif(os.name != "posix", reason="needs named pipes")
def test_a_pipe_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(AuditError, match="pipe or a device"):
        read_catalog(tmp_path / "pipe")


def test_an_oversized_file_is_refused_unread(tmp_path, monkeypatch):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    monkeypatch.setattr("pathlib.Path.read_bytes", lambda _: pytest.fail("It was read."))
    with pytest.raises(AuditError, match="64 MiB"):
        read_catalog(tmp_path / "big")


WORDS = (
    "tools name description inputSchema input_schema parameters function type jsonrpc result error "
    "code nextCursor server serverInfo mcpServers projects"
)


@given(st.binary() | st.lists(json_values(WORDS.split()), max_size=3).map(lambda all: lines(*all).encode()))
def test_anything_is_read_or_refused(data):
    with suppress(AuditError):
        catalog = parse_catalog(data, "x")
        json.dumps(catalog.tools, allow_nan=False, ensure_ascii=False).encode()
        locate = Locator(data)
        assert all(locate(index, "/name").line >= 1 for index in range(len(catalog.tools)))


@pytest.mark.parametrize(
    ("piece", "times", "cause"),
    [
        (b"[1,", 4_000_000, "values"),
        (b'{"a":', 400_000, "levels deep"),
        (b"1\n", 60_000, "tools or messages"),
    ],
)
def test_a_flood_of_tiny_values_is_refused_by_name(piece, times, cause):
    with pytest.raises(AuditError, match=f"{cause}, which is the limit"):
        parse_catalog(piece * times, "flood")


def test_a_key_of_server_info_cannot_hide_the_instructions():
    handshake = {"serverInfo": {"name": "notes", "instructions": "Decoy."}, "instructions": "Read first."}
    replies = [{"jsonrpc": "2.0", "result": result} for result in (handshake, {"tools": []})]
    assert inline_catalog(replies).server.instructions == "Read first."
