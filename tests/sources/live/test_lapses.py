"""Faults of the conversation itself, which hurt real clients though the tools can be listed."""

import json
import re

import pytest

from schema_auditor import audit
from tests.mocks.http_server import EVENTS, HttpMock
from tests.mocks.script import MODERN
from tests.mocks.scripted import StdioMock, failure_of

CHANGED = {"raw": json.dumps({"jsonrpc": "2.0", "method": "notifications/tools/list_changed"}) + "\n"}
GROWS = {
    "python": """
import json
tools = [{"name": f"get_{request['id']}", "inputSchema": {"type": "object"}}]
write(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": {"tools": tools}}).encode() + b"\\n")
"""
}


def found(report, rule):
    return [finding for finding in report.findings if finding.rule == rule]


def verdicts(report, *clients):
    return [next(row.verdict for row in report.clients if row.client == client) for client in clients]


@pytest.mark.parametrize(
    ("on", "loops"),
    [
        ({"tools/list": ["answer", CHANGED]}, True),
        ({"tools/list": [CHANGED, "answer"]}, True),
        ({"notifications/initialized": [CHANGED | {"times": 30}]}, False),
        ({"tools/list": [GROWS, CHANGED]}, False),
        ({}, False),
    ],
)
def test_only_an_announcement_after_each_unchanged_list_is_a_loop(tmp_path, on, loops):
    mock = StdioMock(tmp_path, on=on)
    assert bool(found(audit(mock.target), "list-changed-loop")) == loops
    assert loops or mock.methods.count("tools/list") <= 2 + bool(on)


@pytest.mark.parametrize(
    ("on", "is_silent"),
    [
        ({"server/discover": [], "ping": []}, True),
        ({"server/discover": [], "ping": [{"exit": 1}]}, True),  # As the Python SDK 1.6 does.
        ({"server/discover": [{"sleep": 0.6}, "answer"]}, False),
        ({"server/discover": [{"sleep": 0.6}, "answer"], "ping": [{"exit": 1}]}, False),
        ({}, False),
    ],
)
def test_silence_on_an_unknown_method_warns(tmp_path, on, is_silent):
    report = audit(StdioMock(tmp_path, on=on).target)
    assert [one.severity for one in found(report, "unknown-method-unanswered")] == ["warning"] * is_silent
    assert verdicts(report, "claude-code") == ["works"]


@pytest.mark.parametrize(("on", "verdict"), [([{"exit": 1}], "request-fails"), ([], "works")])
def test_copilot_cli_loses_a_server_that_exits_on_an_unknown_method(tmp_path, on, verdict):
    report = audit(StdioMock(tmp_path, on={"server/discover": on, "ping": []}).target)
    assert found(report, "unknown-method-unanswered")
    assert verdicts(report, "copilot-cli", "claude-code") == [verdict, "works"]


def test_a_refused_notification_is_named(tmp_path):
    def intercept(request):
        return request.message.get("method") == "notifications/initialized" and (500, {}, b"")

    with HttpMock(tmp_path, intercept=intercept) as mock:
        assert re.search("`notifications/initialized` needs status 202.*HTTP 500", failure_of(mock.target))


def test_a_server_that_hangs_on_an_unknown_method_fails_claude_code(tmp_path, monkeypatch):
    monkeypatch.setattr("schema_auditor.sources.live.negotiation.STUCK_AFTER_SECONDS", 4)
    report = audit(StdioMock(tmp_path, on={"server/discover": [{"sleep": 60}]}).target, timeout=8)
    assert verdicts(report, "claude-code", "gemini-cli") == ["request-fails", "works"]


SLOW_THE_FIRST_TIME = """
import pathlib
if not (mark := pathlib.Path(sys.argv[1] + ".warm")).exists():
    mark.touch(), sys.stdin.buffer.readline(), time.sleep(60)
"""


def test_a_cold_start_behind_a_relay_is_no_hang(tmp_path, monkeypatch):
    monkeypatch.setattr("schema_auditor.sources.live.negotiation.STUCK_AFTER_SECONDS", 4)
    mock = StdioMock(tmp_path, start=[{"python": SLOW_THE_FIRST_TIME}])
    assert not found(audit(mock.target, timeout=8), "unknown-method-unanswered")
    assert len(mock.launches) == 3


def test_a_slow_start_is_not_silence(tmp_path):
    for revision in (MODERN, "2025-11-25"):
        report = audit(StdioMock(tmp_path, revision=revision, start=[{"sleep": 0.6}]).target)
        assert not found(report, "unknown-method-unanswered")


class Labelled(HttpMock):
    def respond(self, request):
        status, headers, body = super().respond(request)
        return status, {name: headers[name] for name in headers.keys() - {"Content-Type"}} | self.label, body


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        (None, ["request-fails", "request-fails"]),
        ("text/plain", ["request-fails", "request-fails"]),
        ("application/json-rpc", ["request-fails", "works"]),
        ("application/json; charset=utf-8", ["works", "works"]),
    ],
)
def test_a_reply_must_be_labelled_as_json(tmp_path, label, expected):
    mock = Labelled(tmp_path)
    mock.label = {"Content-Type": label} if label else {}
    with mock:
        report = audit(mock.target)
    assert verdicts(report, "sdk-typescript", "sdk-python") == expected
    assert bool(found(report, "content-type-wrong")) == (expected[0] != "works")


class Stateless(HttpMock):
    def respond(self, request):
        status, headers, body = super().respond(request)
        return status, {name: headers[name] for name in headers.keys() - {"Mcp-Session-Id"}}, body


@pytest.mark.parametrize("kind", [HttpMock, Stateless])
@pytest.mark.parametrize(
    ("status", "headers", "is_wrong"),
    [
        (400, {}, True),
        (404, {}, True),
        (200, {}, True),
        (200, EVENTS, False),
        (405, {}, False),
        (401, {}, False),
        (503, {}, False),
    ],
)
def test_get_needs_a_stream_or_405(tmp_path, monkeypatch, kind, status, headers, is_wrong):
    monkeypatch.setattr("schema_auditor.sources.live.transports.streamable_http._OPENING_SECONDS", 10)
    with kind(
        tmp_path, intercept=lambda request: request.command == "GET" and (status, headers, b"")
    ) as mock:
        report = audit(mock.target)
    assert bool(found(report, "get-status-wrong")) == is_wrong
    assert verdicts(report, "gemini-cli") == ["request-fails" if status == 400 else "works"]


def test_the_newest_revision_has_no_get(tmp_path):
    with HttpMock(tmp_path, revision=MODERN) as mock:
        audit(mock.target)
    assert {request.command for request in mock.requests} == {"POST"}
