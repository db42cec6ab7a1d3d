"""Faults that show only when a server is used as clients and people use it, each beside its repair."""

import json
from dataclasses import replace

import pytest

from schema_auditor import audit
from schema_auditor.model.codec import to_json
from schema_auditor.rules.cases import param
from schema_auditor.rules.declare import all_rules
from tests.mocks.http_server import HttpMock
from tests.mocks.scripted import StdioMock, failure_of
from tests.support.probes import calls_to, reader, says

LISTING = reader("list_tides", {"limit": param("integer", "The most tides.", default=9)})
SEARCH = reader("search_tides", {"query": param(description="Words to look for.")}, ["query"])
TYPED = reader("get_tide", outputSchema={"type": "object", "properties": {"marks": param("array")}})
TIDES = "[{'hour': hour} for hour in range(9)]"
HIGH_WATER = "Полная вода в гавани ожидается около полудня. " * 3
REFUSES_META = """
import json
is_refused = "progressToken" in request["params"].get("_meta", {})
error = {"error": {"code": -32602, "message": "Unknown key"}}
result = {"result": {"content": [{"type": "text", "text": "High water."}], "resultType": "complete"}}
reply = {"jsonrpc": "2.0", "id": request["id"], **(error if is_refused else result)}
write(json.dumps(reply).encode() + b"\\n")
"""
REPLY_TO_NOTHING = {
    "raw": '{"jsonrpc": "2.0", "id": null, "error": {"code": -32601, "message": "Unknown"}}\n'
}


def faults(mock):
    report = audit(mock.target, probe=True)
    rules = {found.rule for found in report.findings if found.severity != "info"}
    return sorted(rule for rule in rules if all_rules()[rule].category in ("behavior", "spec"))


def twice(data):
    return says(json.dumps(data), structuredContent=data)


def image(media_type):
    return {"result": {"content": [{"type": "image", "data": "iVBORw0KGgo=", "mimeType": media_type}]}}


@pytest.mark.parametrize(
    ("rule", "tool", "broken", "repaired"),
    [
        (
            "call-writes-stdout",
            LISTING,
            [{"raw": "Fetching\n"}, "answer"],
            [{"stderr": "Fetching"}, "answer"],
        ),
        (
            "limit-ignored",
            LISTING,
            [{"says": f"{{'tides': {TIDES}}}"}],
            [{"says": f"{{'tides': {TIDES}[: arguments.get('limit')]}}"}],
        ),
        (
            "limit-ignored",
            LISTING,
            [{"says": TIDES}],
            [{"says": f"{{'tides': [{{'hour': 1}}], 'all_hours': {TIDES}}}"}],
        ),
        (
            "punctuation-breaks-search",
            SEARCH,
            [{"says": "int('fts5: syntax error') if '-' in str(arguments) else 'High water.'"}],
            [{"says": "int('Nothing matches') if '-' in str(arguments) else 'High water.'"}],
        ),
        (
            "non-ascii-mishandled",
            SEARCH,
            [{"says": "{'sought': str(arguments).encode('ascii').decode()}"}],
            [{"says": "{'sought': str(arguments)}"}],
        ),
        (
            "non-ascii-mishandled",
            SEARCH,
            [{"says": "'High water for ' + str(arguments).encode().decode('latin-1')"}],
            [{"says": "'High water for ' + str(arguments)"}],
        ),
        (
            "result-escaped",
            LISTING,
            [says(json.dumps({"tides": HIGH_WATER}))],
            [says(json.dumps({"tides": HIGH_WATER}, ensure_ascii=False))],
        ),
        (
            "result-escaped",
            LISTING,
            [says(json.dumps({"tides": HIGH_WATER + "\ud83c"}))],
            [says(json.dumps({"source": json.dumps(HIGH_WATER)}))],
        ),
        *(
            ("handler-missing", LISTING, [denial], [says("Tool list_tides: no gauge found.", isError=True)])
            for denial in (
                says("Unknown tool: list_tides", isError=True),
                says('{"error": "Tool \'list_tides\' is not implemented"}'),
                {"error": {"code": -32602, "message": "Tool list_tides not found"}},
            )
        ),
        *(
            (
                "error-unhelpful",
                LISTING,
                [says(text, isError=True)],
                [says(f"{text} Offline.", isError=True)],
            )
            for text in ("An error occurred invoking 'list_tides'.", "Error calling tool 'list_tides'")
        ),
        (
            "result-loses-digits",
            LISTING,
            [twice({"tides": [{"gauge_ids": [2**53 + 1]}]})],
            [twice({"tides": [{"gauge_ids": [str(2**53 + 1), 2**53 - 1], "at_ns": 2**60}]})],
        ),
        *(
            (
                "query-ignored",
                search,
                [{"says": f"{{'sought': arguments.get('query'), 'tides': {TIDES}}}"}],
                [{"says": f"{{'tides': [] if ' ' in str(arguments.get('query')) else {TIDES}}}"}],
            )
            for search in (SEARCH, reader("list_tides", {"query": param(description="Words to look for.")}))
        ),
        ("result-malformed", LISTING, [image("image/jpeg")], [image("image/png")]),
        (
            "result-breaks-schema",
            TYPED,
            [
                {
                    "error": {
                        "code": 0,
                        "message": 'validating tool output: marks has type "null", want "array"',
                    }
                }
            ],
            [says('{"marks": [1]}', structuredContent={"marks": [1]})],
        ),
        (
            "result-breaks-schema",
            TYPED,
            [says("Output validation error: None is not of type 'array'", isError=True)],
            [says("The gauge is offline.", isError=True)],
        ),
    ],
)
def test_a_fault_is_found_and_its_repair_is_not(tmp_path, rule, tool, broken, repaired):
    found = [
        faults(StdioMock(tmp_path, tools=[tool], on={"tools/call": steps})) for steps in (broken, repaired)
    ]
    assert found == [[rule], []]


@pytest.mark.parametrize("revision", ["2025-11-25", "2026-07-28"])
def test_meta_is_tried_on_one_tool(tmp_path, revision):
    on = {"tools/call": [{"python": REFUSES_META}]}
    mock = StdioMock(tmp_path, tools=[LISTING, SEARCH], revision=revision, on=on)
    assert faults(mock) == ["meta-refused"]
    assert sum("progressToken" in call.get("_meta", {}) for call in calls_to(mock)) == 1


def test_a_call_with_meta_that_fails_for_another_reason_is_still_judged(tmp_path):
    busy = REFUSES_META.replace("-32602", "-32603").replace("Unknown key", "The gauge is busy.")
    mock = StdioMock(tmp_path, tools=[LISTING], on={"tools/call": [{"python": busy}]})
    assert faults(mock) == ["error-outside-result"]


def test_a_late_cancellation_that_ends_the_server_is_named(tmp_path):
    mock = StdioMock(tmp_path, tools=[LISTING], on={"notifications/cancelled": [{"exit": 1}]})
    report = audit(mock.target, probe=True)
    (crash,) = (found for found in report.findings if found.rule == "call-crashes-server")
    assert "notifications/cancelled" in crash.message and "Ignore" in crash.hint
    assert report.probe.second_client == ""


@pytest.mark.parametrize(
    ("argument", "extra"),
    [
        ("exclude_terms", ""),
        ("user_question", ""),
        ("query", "'score': 0"),
        ("query", "'note': 'Nothing matched.'"),
    ],
)
def test_words_that_rightly_change_nothing(tmp_path, argument, extra):
    tool = reader("list_tides", {argument: param(description="Some words.")}, [argument])
    on = {"tools/call": [{"says": f"{{'tides': {TIDES}, {extra}}}"}]}
    assert "query-ignored" not in faults(StdioMock(tmp_path, tools=[tool], on=on))


def test_a_search_with_a_syntax_of_its_own_is_sent_no_punctuation(tmp_path):
    mock = StdioMock(tmp_path, tools=[SEARCH | {"description": "Searches tides, in FTS5 syntax."}])
    assert faults(mock) == [] and calls_to(mock)
    assert "high-tide" not in str(calls_to(mock))


@pytest.mark.parametrize(
    ("method", "expected"),
    [("notifications/initialized", ["notification-answered"]), ("server/discover", [])],
)
def test_only_a_reply_to_a_notification_is_blamed(tmp_path, method, expected):
    assert faults(StdioMock(tmp_path, on={method: [REPLY_TO_NOTHING]})) == expected


@pytest.mark.parametrize(
    ("step", "is_refused"),
    [
        *((says(text), True) for text in ('[{"hour": 1}]', "30", '"high"')),
        *((says(text), False) for text in ('{"hour": 1}', "30 cm", "[1] High water.")),
        (says("30", structuredContent={"result": 30}), False),
    ],
)
def test_bare_json_fails_only_gemini_cli(tmp_path, step, is_refused):
    mock = StdioMock(tmp_path, tools=[LISTING], on={"tools/call": [step]})
    report = audit(mock.target, probe=True, clients=["gemini-cli"])
    assert ("result-not-object" in {found.rule for found in report.findings}) == is_refused
    assert faults(mock) == []


@pytest.mark.parametrize(
    "steps",
    [
        [{"raw": "DEBUG: password=hunter2horse\n"}, "answer"],
        [{"raw": "GET /tides?port=3&password=hunter2horse\n"}, "answer"],
        [says("No sign-in with password=hunter2horse", isError=True)],
        [{"stderr": "Error: locked, password=hunter2horse"}, {"exit": 1}],
        [says("Login error: nobody can sign in\npassword: hunter2horse")],
    ],
)
def test_a_password_in_a_log_line_or_in_data_is_not_kept(tmp_path, steps):
    report = audit(StdioMock(tmp_path, tools=[LISTING], on={"tools/call": steps}).target, probe=True)
    assert "REDACTED" in to_json(report) and "hunter2horse" not in to_json(report)


@pytest.mark.parametrize(("status", "verdict"), [(200, "request-fails"), (202, "works"), (204, "works")])
def test_codex_needs_a_notification_to_get_no_200(tmp_path, status, verdict):
    def intercept(request):
        return (status, {}, b"") if request.message.get("method") == "notifications/initialized" else None

    with HttpMock(tmp_path, intercept=intercept) as mock:
        report = audit(mock.target)
    assert {row.client: row.verdict for row in report.clients}["codex"] == verdict


def test_a_baseline_that_did_not_look_makes_no_reply_new(tmp_path):
    target = StdioMock(tmp_path, on={"notifications/initialized": [REPLY_TO_NOTHING]}).target
    before = audit(target)
    before = replace(before, wire=replace(before.wire, answers_notifications=False, listings=None))
    assert audit(target, baseline=before).comparison.new == []


def test_a_server_that_explains_itself_and_exits_is_quoted(tmp_path):
    mock = StdioMock(tmp_path, on={"initialize": [REPLY_TO_NOTHING, {"exit": 1}]})
    assert "Unknown" in (failure := failure_of(mock.target)) and "exited with code 1" in failure
