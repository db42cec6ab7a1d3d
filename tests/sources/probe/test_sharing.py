"""Two calls at once, two clients at once, and a client that leaves."""

import json
import re
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from schema_auditor import audit
from schema_auditor.model.target import Command, Endpoint
from schema_auditor.sources.probe import lifecycle, repeats
from tests.mocks import listening as mocks
from tests.mocks.http_server import HttpMock
from tests.mocks.scripted import StdioMock, is_running
from tests.support.auditor import auditor
from tests.support.probes import behaviour, calls_to, probed, reader, says

DEPTH = [reader("get_depth")]
SHARED_STATE = (sys.executable, str(Path(mocks.__file__).with_name("shared_state_server.py")))
TAKES_LOCK = """
import fcntl
sys.held = open(sys.argv[1])
try:
    fcntl.flock(sys.held, fcntl.LOCK_EX | %s)
except OSError:
    sys.exit("Starting\\nThe gauge database is locked by another process.\\nBye")
"""
COUNTS_CALLS = {"python": "import json; json.calls = getattr(json, 'calls', 0) + 1"}
FAILS_IN_THE_END = [COUNTS_CALLS, {"says": "'Depth: 3 m' if json.calls < 6 else int('x')"}]


@pytest.fixture(autouse=True)
def every_call_is_quick(monkeypatch):
    monkeypatch.setattr(repeats, "_QUICK_SECONDS", 10)


def messages(target, rule, **options):
    return [found.message for found in behaviour(probed(target, **options)) if found.rule == rule]


@pytest.mark.parametrize("over_http", [False, True])
@pytest.mark.parametrize(("flags", "expected"), [((), 1), (("queued",), 0)])
def test_calls_that_share_a_connection(home, over_http, flags, expected):
    argv = (*SHARED_STATE, *flags)
    with mocks.listening(argv, home) if over_http else nullcontext() as origin:
        found = behaviour(probed(Endpoint(f"{origin}/mcp") if over_http else Command(argv), timeout=90))
    assert [one.rule for one in found if one.severity != "info"] == ["parallel-calls-fail"] * expected


@pytest.mark.parametrize("style", ["json", "events", "legacy"])
def test_parallel_calls_keep_the_session_and_their_own_ids(tmp_path, monkeypatch, style):
    monkeypatch.setattr(lifecycle, "_SPARE_SECONDS", 0)  # The legacy mock has only one stream.
    with HttpMock(tmp_path, style, tools=DEPTH) as mock:
        log = probed(mock.target).probe
    ids = [entry["id"] for entry in mock.log if entry.get("method") == "tools/call"]
    assert {call.outcome for call in log.calls} == {"ok"} and len(set(ids)) == len(ids) == len(log.calls) + 1
    calls = [request for request in mock.requests if request.message.get("method") == "tools/call"]
    assert len({request.headers["Mcp-Session-Id"] for request in calls}) == 1
    assert "DELETE" not in [request.command for request in mock.requests[: mock.requests.index(calls[-1])]]


def test_a_tool_that_then_fails_alone_too_is_not_blamed(tmp_path):
    mock = StdioMock(tmp_path, tools=DEPTH, on={"tools/call": FAILS_IN_THE_END})
    catalog = probed(mock.target)
    assert [call.outcome for call in catalog.probe.calls if call.kind == "parallel"] == ["tool-error"]
    assert "parallel-calls-fail" not in [found.rule for found in behaviour(catalog)]


def test_a_slow_tool_or_one_that_writes_is_not_called_twice_at_once(tmp_path, monkeypatch):
    writer = reader("reset_gauge", annotations={"readOnlyHint": False})
    mock = StdioMock(tmp_path, tools=[*DEPTH, writer], on={"get_depth": [{"sleep": 0.2}, says("3 m")]})
    monkeypatch.setattr(repeats, "_QUICK_SECONDS", 0.2)
    assert "parallel" not in [call.kind for call in probed(mock.target, ["reset_gauge"]).probe.calls]
    assert [call["name"] for call in calls_to(mock)].count("reset_gauge") == 1


def locking(tmp_path, mode="fcntl.LOCK_NB"):
    return StdioMock(tmp_path, tools=DEPTH, start=[{"python": TAKES_LOCK % mode}])


def test_a_second_process_that_exits_is_quoted_by_its_cause(tmp_path):
    (message,) = messages(locking(tmp_path).target, "second-client-fails")
    assert "exited with code 1" in message and "is locked" in message and "Bye" not in message


def test_a_second_process_that_waits_for_ever_is_ended(tmp_path, monkeypatch):
    monkeypatch.setattr(lifecycle, "_SPARE_SECONDS", 0.5)
    mock = locking(tmp_path, "0")
    (message,) = messages(mock.target, "second-client-fails")
    assert "could not list the tools in" in message
    assert [is_running(launch["pid"]) for launch in mock.launches] == [False, False]


def test_nothing_is_concluded_where_time_ran_out(tmp_path):
    assert probed(locking(tmp_path, "0").target, timeout=4).probe.second_client is None


def test_a_sound_server_takes_a_second_client_and_no_call_from_it(tmp_path):
    mock = StdioMock(tmp_path, tools=DEPTH)
    assert probed(mock.target).probe.second_client == ""
    second_start = mock.log.index(mock.launches[1])
    assert "tools/call" not in [entry.get("method") for entry in mock.log[second_start:]]


@pytest.mark.parametrize(
    ("status", "victim", "said"),
    [
        (400, "initialize", "A second client"),
        (404, "tools/list", "the first could not"),
        (429, "initialize", None),
    ],
)
def test_an_http_server_with_one_session(tmp_path, status, victim, said):
    def intercept(request):
        methods = " ".join(each.message.get("method", each.command) for each in mock.requests)
        # The second client's own list comes first.
        turn = "initialize" if victim == "initialize" else "initialize .*tools/list tools/list"
        return (status, {}, b"Gone") if re.search(f"initialize .*{turn}$", methods) else None

    with HttpMock(tmp_path, intercept=intercept, tools=DEPTH) as mock:
        fault = probed(mock.target).probe.second_client
    assert said in fault if said else fault is None


@pytest.mark.parametrize("start", [[], [{"python": TAKES_LOCK % "fcntl.LOCK_NB"}]])
def test_a_server_that_outlives_its_stdin_is_found_and_ended(tmp_path, monkeypatch, start):
    monkeypatch.setattr(lifecycle, "_EXIT_SECONDS", 1)
    mock = StdioMock(tmp_path, tools=DEPTH, start=start, linger=60)
    (message,) = messages(mock.target, "outlives-client")
    assert "still running 1 s after" in message
    assert not any(is_running(launch["pid"]) for launch in mock.launches)


@pytest.mark.parametrize(("linger", "timeout"), [(0.3, 30), (60, 3)])
def test_a_short_clean_up_or_a_short_wait_is_no_fault(tmp_path, linger, timeout):
    mock = StdioMock(tmp_path, tools=DEPTH, linger=linger)
    assert not messages(mock.target, "outlives-client", timeout=timeout)


def test_a_server_that_still_waits_for_our_answer_is_not_blamed(tmp_path, monkeypatch):
    monkeypatch.setattr(lifecycle, "_EXIT_SECONDS", 2)
    request = b'{"jsonrpc": "2.0", "id": 0, "method": "roots/list"}\n'
    asks = {"python": f"import threading; threading.Timer(0.5, write, [{request}]).start()"}
    mock = StdioMock(tmp_path, tools=DEPTH, linger=60, on={"notifications/initialized": [asks]})
    assert not messages(mock.target, "outlives-client")


def test_a_check_that_did_not_run_is_neither_fixed_nor_new(tmp_path):
    faulty, start = locking(tmp_path), [{"python": TAKES_LOCK % "fcntl.LOCK_NB"}]
    crashing = StdioMock(tmp_path, tools=DEPTH, start=start, on={"tools/call": [{"exit": 1}]})
    seen, unseen = (audit(mock.target, probe=True) for mock in (faulty, crashing))
    assert {"second-client-fails", "outlives-client"} <= {skip.rule for skip in unseen.skipped}
    fixed = audit(crashing.target, probe=True, baseline=seen).comparison.fixed
    new = audit(faulty.target, probe=True, baseline=unseen).comparison.new
    assert "second-client-fails" not in [found.rule for found in (*fixed, *new)]


def test_parallel_calls_come_last_and_both_replies_count(tmp_path):
    busy = "'Error: database is locked' if json.calls == 7 else 'Depth: 3 m'"
    catalog = probed(
        StdioMock(tmp_path, tools=DEPTH, on={"tools/call": [COUNTS_CALLS, {"says": busy}]}).target
    )
    assert [call.kind for call in catalog.probe.calls][-2:] == ["parallel", "valid"]
    assert "parallel-calls-fail" in [found.rule for found in behaviour(catalog)]


@pytest.mark.parametrize(("status", "expected"), [(500, 1), (503, 0)])
def test_an_http_error_beside_another_call(tmp_path, status, expected):
    def intercept(request):
        calls = [each for each in mock.requests if each.message.get("method") == "tools/call"]
        return (status, {}, b"Already connected") if calls[6:7] == [request] else None

    with HttpMock(tmp_path, intercept=intercept, tools=DEPTH) as mock:
        assert len(messages(mock.target, "parallel-calls-fail")) == expected


def test_a_rate_limit_in_a_result_still_lets_a_second_client_in(tmp_path):
    mock = StdioMock(tmp_path, tools=DEPTH, on={"tools/call": [says("Too many requests.", isError=True)]})
    assert probed(mock.target).probe.second_client == ""


@pytest.mark.anyio
async def test_the_warning_stays_until_another_probe(tmp_path):
    mock = locking(tmp_path)
    async with auditor("--allow-any-command") as agent:
        audited = await agent.call("audit_server", command=list(mock.argv))
        warned = await agent.call("probe_server", report_id=audited["report_id"])
        assert "second-client-fails" in str(warned["findings"])
        script = mock.folder / "script.json"
        sound = script.read_text().replace("LOCK_EX", "LOCK_SH")
        script.write_text(json.dumps(mock.options | {"on": {"tools/call": [{"exit": 1}]}}))
        cut_short = await agent.call("probe_server", report_id=warned["report_id"])
        assert "The last probe warned of the server" in cut_short["next"]
        script.write_text(sound)
        again = await agent.call("audit_server", baseline=cut_short["report_id"])
        assert again["outcome"] == "needs-work" and "The last probe warned" in again["next"]
        fixed = await agent.call("probe_server", report_id=again["report_id"])
        assert "second-client-fails" not in str(fixed.get("findings")) and "last probe" not in fixed["next"]
