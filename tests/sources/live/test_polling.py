"""Servers that close an event stream before the reply, and are polled for the rest."""

import time

import pytest

from schema_auditor import AuditError, audit
from tests.mocks.http_server import EVENTS, HttpMock
from tests.support.probes import reader, says


class Polled(HttpMock):
    """Answers `method` with the first of `streams`, each resumption with the next, then with the reply."""

    def __init__(self, folder, method, *streams, headers=EVENTS, refusal=None):
        super().__init__(folder, "events", tools=[reader("get_invoice")], on={"tools/call": [says("None.")]})
        self.method, self.streams, self.headers, self.refusal = method, streams, headers, refusal
        self.times = []

    def respond(self, request):
        if "Last-Event-ID" in request.headers:
            self.times.append(time.monotonic())
            return self.refusal or (200, EVENTS, next(self.rest))
        status, headers, body = super().respond(request)
        if request.message.get("method") != self.method:
            return status, headers, body
        self.rest = iter([*self.streams[1:], b"id: end\n" + body])
        self.times.append(time.monotonic())
        return status, headers | self.headers, self.streams[0]

    @property
    def resumptions(self):
        return [request.headers for request in self.requests if "Last-Event-ID" in request.headers]


CALLS = 4  # A valid one, one with `_meta`, and one for each key that clients add.
PRIMED = b"id: e1\nretry: 10\ndata:\n\n"


@pytest.mark.parametrize("method", ["initialize", "tools/list", "tools/call"])
def test_a_closed_stream_is_resumed(tmp_path, method):
    with Polled(tmp_path, method, PRIMED) as mock:
        report = audit(mock.target, probe=True)
    assert [call.outcome for call in report.probe.calls] == ["ok"] * CALLS
    assert "result-malformed" not in {found.rule for found in report.findings}
    assert {(sent["Last-Event-ID"], sent["Mcp-Session-Id"]) for sent in mock.resumptions} == {("e1", "s-1")}


def test_each_poll_waits_as_told_and_names_the_last_event(tmp_path):
    with Polled(
        tmp_path, "tools/call", b"id: e1\ndata:\n\nretry: 150\n\n", b"", b"id: e2\ndata:\n\n"
    ) as mock:
        audit(mock.target, probe=True)
    assert [sent["Last-Event-ID"] for sent in mock.resumptions] == ["e1", "e1", "e2"] * CALLS
    assert mock.times[-1] - mock.times[0] >= 0.45 * CALLS


def test_a_connection_that_is_cut_is_resumed_too(tmp_path):
    with Polled(tmp_path, "tools/list", PRIMED, headers={"Content-Length": "999"}) as mock:
        assert audit(mock.target).tools


@pytest.mark.parametrize(
    ("stream", "said"),
    [
        (b"data:\n\n", "ended with no JSON-RPC reply"),
        (b"id: \xe9\ndata:\n\n", "ended with no JSON-RPC reply"),
        (PRIMED, "could not be resumed.*HTTP 405"),
        (b"id: e1\nretry: " + b"9" * 400 + b"\n\n", "Timed out"),
    ],
    ids=["no id", "an id unfit for a header", "refused", "an endless wait"],
)
def test_a_stream_that_cannot_be_resumed_is_explained(tmp_path, stream, said):
    mock = Polled(tmp_path, "tools/list", stream, refusal=(405, {}, b""))
    with mock, pytest.raises(AuditError, match=said):
        audit(mock.target, timeout=2)
