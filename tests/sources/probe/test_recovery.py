"""A probe goes on after a crash or a hang, and answers in time."""

import json

import pytest

from schema_auditor.sources.probe import run as probe
from tests.mocks.http_server import HttpMock
from tests.mocks.scripted import StdioMock, is_running
from tests.support.probes import LIMITED, behaviour, calls_to, probed, reader, says

TOOLS = [reader("get_first", LIMITED), reader("get_second")]


def endings(catalog):
    return [(call.tool, call.outcome) for call in catalog.probe.calls if call.is_valid or call.is_invalid]


def test_a_crash_is_reported_and_the_server_restarted(tmp_path):
    steps = [{"stderr": "customer list\nValueError: no ledger"}, {"exit": 3}]
    mock = StdioMock(tmp_path, tools=TOOLS, on={"get_first": steps})
    catalog = probed(mock.target)
    assert endings(catalog) == [("get_first", "crash"), ("get_second", "ok")]
    [finding] = behaviour(catalog)
    assert (finding.rule, finding.severity) == ("call-crashes-server", "error")
    assert (
        "code 3" in finding.message and "no ledger" in finding.message and "customer" not in finding.message
    )
    assert [is_running(launch["pid"]) for launch in mock.launches] == [False] * 3  # And the second client's.


def test_a_hang_on_invalid_arguments_is_reported_and_the_server_restarted(tmp_path, monkeypatch):
    monkeypatch.setattr(probe, "_LONGEST_CALL", 2.0)
    stall = {"python": "time.sleep(60 if request['params']['arguments'] else 0)"}
    tools = [reader("get_first", LIMITED), reader("get_second", LIMITED)]
    mock = StdioMock(tmp_path, tools=tools, on={"get_first": [stall, "answer"]})
    catalog = probed(mock.target)
    assert endings(catalog) == [("get_first", "ok"), ("get_first", "timeout"), *[("get_second", "ok")] * 3]
    assert [(found.rule, found.severity) for found in behaviour(catalog) if found.tool == "get_first"] == [
        ("call-unanswered", "warning")
    ]
    assert [is_running(launch["pid"]) for launch in mock.launches] == [False] * 3  # And the second client's.


def test_when_the_time_runs_out_every_tool_is_accounted_for_and_none_is_blamed(tmp_path):
    tools = [reader(f"get_page_{number}") for number in range(30)]
    mock = StdioMock(tmp_path, tools=tools, on={"tools/call": [{"sleep": 60}]})
    catalog = probed(mock.target, timeout=3)
    called, unreached = {call.tool for call in catalog.probe.calls}, dict(catalog.probe.left_alone)
    assert called and called | set(unreached) == {tool["name"] for tool in tools}
    assert "not reached: the time ran out" in unreached["get_page_29"]
    assert behaviour(catalog) == []


def rewrite_script(**changes):
    """A step that changes what the mock does from its next start on."""
    load = f"import json; options = json.load(open(sys.argv[1])) | json.loads({json.dumps(changes)!r})"
    return {"python": f"{load}; script = open(sys.argv[1], 'w'); json.dump(options, script); script.close()"}


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"tools": [reader("get_second", annotations={})]}, "its definition changed"),
        ({"start": [{"exit": 1}]}, "the server did not come back"),
    ],
)
def test_a_restart_that_goes_wrong_keeps_what_was_seen(tmp_path, changes, reason):
    mock = StdioMock(tmp_path, tools=TOOLS, on={"get_first": [rewrite_script(**changes), {"exit": 1}]})
    catalog = probed(mock.target)
    assert [call["name"] for call in calls_to(mock)] == ["get_first"]
    assert reason in dict(catalog.probe.left_alone)["get_second"]


@pytest.mark.parametrize("status", [401, 429])
def test_being_shut_out_ends_the_probe_and_is_not_the_tools_fault(tmp_path, status):
    def refuse(request):
        if request.message.get("method") == "tools/call":
            body = {"jsonrpc": "2.0", "id": request.message["id"], "error": {"code": -32000, "message": "No"}}
            return status, {"Content-Type": "application/json"}, json.dumps(body).encode()
        return None

    with HttpMock(tmp_path, intercept=refuse, tools=TOOLS) as mock:
        catalog = probed(mock.target)
    assert endings(catalog) == [("get_first", "not-delivered")]
    assert f"HTTP {status}" in dict(catalog.probe.left_alone)["get_second"]
    assert behaviour(catalog) == []


@pytest.mark.parametrize(
    "answer",
    [
        {"error": {"code": -32000, "message": "Rate limit exceeded for client: anonymous"}},
        says("The ledger answered 429 Too Many Requests.", isError=True),
        says("Error: your daily quota has been reached."),
    ],
)
def test_a_rate_limit_ends_the_probe_and_is_not_the_tools_fault(tmp_path, answer):
    mock = StdioMock(tmp_path, tools=TOOLS, on={"get_first": [answer]})
    catalog = probed(mock.target)
    assert len(calls_to(mock)) == 1
    assert "rate limit" in dict(catalog.probe.left_alone)["get_second"]
    assert behaviour(catalog) == []


def test_data_about_rate_limits_does_not_end_the_probe(tmp_path):
    answer = says("Ticket 7: the rate limit was exceeded on Monday.")
    catalog = probed(StdioMock(tmp_path, tools=TOOLS, on={"get_first": [answer]}).target)
    assert catalog.probe.tested == ["get_first", "get_second"]


def test_a_request_for_input_is_neither_success_nor_failure(tmp_path):
    asking = {"result": {"resultType": "input_required", "requestState": "s"}}
    mock = StdioMock(tmp_path, tools=TOOLS, revision="2026-07-28", on={"get_first": [asking]})
    catalog = probed(mock.target)
    assert endings(catalog) == [("get_first", "needs-input"), ("get_second", "ok")]
    assert behaviour(catalog) == []
