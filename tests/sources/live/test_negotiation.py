import subprocess
import sys

import pytest

from schema_auditor import audit
from schema_auditor.model.catalog import REVISIONS, ServerInfo
from schema_auditor.sources.live import negotiation
from schema_auditor.sources.live.transports.stdio import StdioTransport
from tests.mocks.http_server import HttpMock
from tests.mocks.scripted import StdioMock, captured, failure_of

MODERN = REVISIONS[-1]


@pytest.mark.parametrize("revision", REVISIONS)
def test_each_revision_on_stdio(tmp_path, revision):
    mock = StdioMock(tmp_path, revision=revision)
    catalog = captured(mock.target)
    assert catalog.server == ServerInfo("mock", "1.0", "Use with care.", revision, "stdio")
    assert catalog.wire.handshake["capabilities"] == {"tools": {}}
    assert ("notifications/initialized" in mock.methods) == (revision != MODERN)
    assert "tools/call" not in mock.methods


@pytest.mark.parametrize("revision", REVISIONS)
@pytest.mark.parametrize("style", ["json", "events"])
def test_each_revision_on_http(tmp_path, revision, style):
    with HttpMock(tmp_path, style, revision=revision) as mock:
        catalog = captured(mock.target)
    assert (catalog.server.revision, catalog.server.transport) == (revision, "streamable-http")
    listing = next(request for request in mock.requests if request.message.get("method") == "tools/list")
    assert listing.headers["MCP-Protocol-Version"] == revision
    assert listing.headers["Mcp-Session-Id"] == (None if revision == MODERN else "s-1")
    assert (mock.requests[-1].command == "DELETE") == (revision != MODERN)


@pytest.mark.parametrize(
    ("steps", "launches"),
    [
        ([], 2),  # One is to confirm the fault.
        ([{"result": {}}], 1),
        ([{"result": None}], 1),
        ([{"result": {"supportedVersions": ["2025-11-25"]}}], 1),
        ([{"error": {"code": -32602, "message": "Invalid request parameters"}}], 1),
        ([{"raw": '{"jsonrpc":"2.0","id":null,"error":{"code":-32600,"message":"?"}}\n'}], 1),
        ([{"exit": 1}], 3),
        ([{"sleep": 0.6}, {"exit": 1}], 2),  # With what followed still unread, as the Python SDK 1.2 does.
    ],
)
def test_an_old_server_is_restarted_only_if_discover_kills_it(tmp_path, steps, launches):
    mock = StdioMock(tmp_path, on={"server/discover": steps, "ping": []})
    assert captured(mock.target).server.revision == "2025-11-25"
    assert len(mock.launches) == launches


def test_a_server_that_blocks_on_discover_is_restarted(tmp_path, monkeypatch):
    monkeypatch.setattr(negotiation, "STUCK_AFTER_SECONDS", 2)
    mock = StdioMock(tmp_path, on={"server/discover": [{"sleep": 60}]})
    assert captured(mock.target, timeout=5).server.revision == "2025-11-25"
    assert len(mock.launches) >= 2  # A third confirms the fault, if there is time.


def test_a_slow_start_is_not_taken_for_a_block(tmp_path, monkeypatch):
    monkeypatch.setattr(negotiation, "STUCK_AFTER_SECONDS", 0.2)
    mock = StdioMock(tmp_path, revision=MODERN, start=[{"sleep": 1}])
    assert captured(mock.target).server.revision == MODERN
    assert len(mock.launches) == 1


READS_AHEAD = """
import io, itertools
ahead = b"".join(sys.stdin.buffer.readline() for _ in range(3))
rest = sys.stdin
sys.stdin = type("Relay", (), {"buffer": itertools.chain(io.BytesIO(ahead), rest.buffer), "kept": rest})
"""


@pytest.mark.parametrize("revision", [MODERN, "2025-06-18"])
@pytest.mark.parametrize("setting", ["windows", "relay"])
def test_a_slow_server_is_not_killed_where_its_start_cannot_be_seen(tmp_path, monkeypatch, setting, revision):
    monkeypatch.setattr(negotiation, "STUCK_AFTER_SECONDS", 0.2)
    if setting == "windows":
        monkeypatch.setattr(StdioTransport, "is_starting", lambda self: False)
    reading = [{"python": READS_AHEAD}] if setting == "relay" else []
    mock = StdioMock(tmp_path, revision=revision, start=[*reading, {"sleep": 0.8}])
    assert audit(mock.target).server.revision == revision
    assert len(mock.launches) == 1


@pytest.mark.parametrize("greeting", ["answer", {"result": {"protocolVersion": "2025-11-25"}}])
def test_a_slow_answer_to_discover_still_wins(tmp_path, greeting):
    on = {"server/discover": [{"sleep": 0.5}, "answer"], "initialize": [greeting]}
    mock = StdioMock(tmp_path, revision=MODERN, on=on)
    assert captured(mock.target).server.revision == MODERN
    assert len(mock.launches) == 1


@pytest.mark.parametrize("response", [(400, {}, b"No session"), (500, {}, b""), (202, {}, b"")])
def test_http_falls_back_to_initialize(tmp_path, response):
    def intercept(request):
        return response if request.message.get("method") == "server/discover" else None

    with HttpMock(tmp_path, intercept=intercept) as mock:
        assert captured(mock.target).server.revision == "2025-11-25"


def test_an_http_server_that_answers_ping_is_sent_no_unknown_method(tmp_path):
    with HttpMock(tmp_path, on={"ping": [{"result": {}}]}) as mock:
        assert captured(mock.target).tools
    assert "server/discover" not in mock.methods


def test_an_unknown_revision_is_named(tmp_path):
    assert '"2024-10-07"' in failure_of(StdioMock(tmp_path, revision="2024-10-07").target)


def test_a_server_of_a_later_era_is_explained(tmp_path):
    refusal = [{"error": {"code": -32022, "message": "No", "data": {"supported": ["2030-01-01"]}}}]
    mock = StdioMock(tmp_path, on={"server/discover": refusal, "initialize": refusal})
    assert "2030-01-01" in failure_of(mock.target)


def test_stdio_loads_no_heavy_library(tmp_path):
    code = """
import sys, anyio
from schema_auditor.model.target import Command
from schema_auditor.sources.live.capture import capture
anyio.run(lambda: capture(Command(tuple(sys.argv[1:])), timeout=30))
print([name for name in ("mcp", "pydantic", "httpx2") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", code, *StdioMock(tmp_path).argv]).strip() == b"[]"


def test_a_modern_server_that_fails_to_start_is_quoted_on_the_cause(tmp_path):
    on = {
        "server/discover": [{"error": {"code": -32603, "message": "The ledger URL is invalid"}}],
        "initialize": [{"error": {"code": -32022, "message": "Only the 2026-07-28 protocol is served"}}],
    }
    said = failure_of(StdioMock(tmp_path, revision=MODERN, on=on).target)
    assert '"The ledger URL is invalid" (code -32603)' in said
    assert "We speak" not in said
