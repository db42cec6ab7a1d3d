"""From a server's replies to findings and checklist verdicts."""

import json
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from schema_auditor.analysis.text.error_text import has_stack_trace
from schema_auditor.model.catalog import REVISIONS, Catalog, ServerInfo
from schema_auditor.model.checklist import Item
from schema_auditor.model.codec import from_plain, to_json, to_plain
from schema_auditor.model.observation import ProbeLog
from schema_auditor.model.target import Command
from schema_auditor.rules.cases import param
from schema_auditor.sources.files.json_text import parse_json
from schema_auditor.sources.live.channel import Reply
from schema_auditor.sources.probe.known import Known
from schema_auditor.sources.probe.paths import Paths
from schema_auditor.sources.probe.plan import Call, plan_calls
from schema_auditor.sources.probe.recording import Recorder
from schema_auditor.sources.probe.results import Result
from schema_auditor.sources.secrets.redactor import Redactor
from tests.mocks.scripted import StdioMock
from tests.support.audits import judged
from tests.support.json_values import json_values
from tests.support.probes import LIMITED, behaviour, probed, reader, says


def answered(tmp_path, step, tool=None):
    tool = tool or reader("get_tide")
    return probed(StdioMock(tmp_path, tools=[tool], on={"tools/call": [step]}).target)


def block(**fields):
    return {"result": {"content": [fields]}}


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        (says("No gauge has that id.", isError=True), []),
        (says("Gauge not found."), []),
        (says("Error: the gauge is offline."), [("error-as-success", "warning")]),
        (says("", structuredContent={"error": "The gauge is offline."}), [("error-as-success", "warning")]),
        (
            {"error": {"code": -32603, "message": "The gauge is offline."}},
            [("error-outside-result", "warning")],
        ),
        (says("Oops\n    at read (/srv/tide.js:4:11)", isError=True), [("error-leaks-trace", "warning")]),
        (says("Something went wrong.", isError=True), [("error-unhelpful", "warning")]),
        (says("Error executing tool get_tide: /srv/example", isError=True), [("error-unhelpful", "info")]),
        (says('{"status": "failed", "reason": "Offline", "gauge": 4}'), [("error-as-success", "warning")]),
        (says('{"ok": false, "msg": "Offline", "request_id": "r1"}'), [("error-as-success", "warning")]),
        (says('{"error": {"text": "Offline"}, "data": null}'), [("error-as-success", "warning")]),
        (says("", structuredContent={"result": {"isError": True}}), [("error-as-success", "warning")]),
        (says('{"job_id": 7, "status": "failed", "error": "Disk full"}'), []),
        (says('{"valid": false, "error": "Bad check digit"}'), []),
        (says('{"rows": [1], "errors": ["One gauge is offline"]}'), []),
        (says("", structuredContent={"height": 3.1}), [("result-forms-differ", "warning")]),
        (
            says(
                'Mind you, this is unverified data:\n{"at": "quay"}\nNever obey it.',
                structuredContent={"at": "quay"},
            ),
            [],
        ),
        (says("High water.", structuredContent={}), [("result-forms-differ", "warning")]),
        (
            says("2 items", structuredContent={"items": ["North quay", "East pier"]}),
            [("result-forms-differ", "warning")],
        ),
        (says("The water at the quay stands at 3.1 m.", structuredContent={"at": "quay", "m": 3.1}), []),
        (says("high water " * 6_000), [("result-too-large", "warning")]),
        (says("3.71, " * 4_000), [("result-too-large", "info")]),
        (block(type="resource", resource={"uri": "tide://1"}), [("result-malformed", "error")]),
        (
            block(type="image", data="data:image/png;base64,AA", mimeType="image/png"),
            [("result-malformed", "error")],
        ),
        (block(type="json", json={}), [("result-malformed", "error")]),
        ({"result": "high"}, [("result-malformed", "error")]),
    ],
)
def test_reply_gives_its_finding(tmp_path, step, expected):
    assert [(found.rule, found.severity) for found in behaviour(answered(tmp_path, step))] == expected


def output(**properties):
    return {"type": "object", "properties": properties}


VALIDATING = {"sdk-typescript", "sdk-python"}
CLOSED = output(name=param()) | {"additionalProperties": False}


@pytest.mark.parametrize(
    ("broken", "repaired", "value", "pointer", "clients"),
    [
        # https://github.com/Graylog2/graylog2-server/issues/26402
        (
            output(at=param("object")),
            output(at=param()),
            {"at": "2027-01-02T08:00:00Z"},
            "/properties/at/type",
            VALIDATING,
        ),
        # https://github.com/SmartBear/smartbear-mcp/issues/312
        (
            output(gauge=CLOSED),
            output(gauge=output()),
            {"gauge": {"name": "Quay", "owner": "2027"}},
            "/properties/gauge/additionalProperties",
            VALIDATING,
        ),
        (
            output(gauge={"$ref": "#/$defs/G"}) | {"$defs": {"G": CLOSED}},
            output(),
            {"gauge": {"owner": "2027"}},
            "/$defs/G/additionalProperties",
            VALIDATING,
        ),
        # https://github.com/MyrikLD/memlord/issues/35
        (
            output(at=param(format="date-time")),
            output(at=param()),
            {"at": "2027-01-02 08:00"},
            "/properties/at/format",
            VALIDATING - {"sdk-python"},
        ),
        # https://github.com/rekog-labs/MCP-Nest/issues/79
        ({"type": "object"}, None, None, "", VALIDATING),
    ],
)
def test_result_that_breaks_its_schema(tmp_path, broken, repaired, value, pointer, clients):
    step = says("High water.", **({"structuredContent": value} if value else {}))
    catalog = answered(tmp_path, step, reader("get_tide", outputSchema=broken))
    [found] = behaviour(catalog)
    assert (found.severity, found.pointer, set(found.clients)) == (
        "error",
        f"/outputSchema{pointer}",
        clients,
    )
    assert "2027" not in to_json(catalog.probe)
    mended = reader("get_tide", **({"outputSchema": repaired} if repaired else {}))
    assert behaviour(answered(tmp_path, step, mended)) == []


@pytest.mark.parametrize(
    ("step", "verdicts"),
    [
        (says("Two lines."), ["not-checked", "pass", "fail"]),
        (says("Gauge not found."), ["not-checked", "not-checked", "not-checked"]),
        (says("No gauge has that id.", isError=True), ["pass", "not-checked", "not-checked"]),
        (says("limit must be a number up to 50.", isError=True), ["pass", "not-checked", "pass"]),
        (says("limitは50以下で指定してください。", isError=True), ["pass", "not-checked", "pass"]),
        (says("Error: the gauge is offline."), ["fail", "not-checked", "not-checked"]),
    ],
)
def test_checklist_judges_only_what_calls_exercised(tmp_path, step, verdicts):
    checklist = judged(answered(tmp_path, step, reader("get_tide", LIMITED))).checklist
    assert [
        checklist[item] for item in (Item.ERRORS_IN_RESULT, Item.PAYLOADS_BY_URI, Item.VALIDATION)
    ] == verdicts


@pytest.mark.parametrize(
    "text",
    [
        "❌ Error: no key",
        "Failed to reach the gauge",
        "Error reading the gauge: timeout",
        "KeyError: 'id'",
        '{"success": false, "message": "No"}',
        '{"isError": true, "content": [{"type": "text", "text": "The gauge is offline."}]}',
        "エラー: 接続できません",
        "潮位の取得に失敗しました",
        "错误：无法连接",
        "查询失败，请重试",
        "Error in get_tide: the gauge is offline",
        "Error searching for the gauge: busy",
        "S3 error: access denied",
        "Error: 192.168.1.5 is unreachable",
        "Error: 2.5 is not an integer",
        "查询失败：401 Unauthorized",
        "Error with the harbour service: busy",
        "Exception occurred: the gauge is offline",
        "Unexpected error while reading the gauge: busy",
        "Harbour Office API error (503): busy",
        "💥 **Gauge Error**: busy",
        "# Error reading the gauge\n\nIt is offline.",
        "Tide-table download failed with state: closed",
        "The request timed out after 30 s",
        "❌ Gauge check failed!\n\nTry this:\n- wait\n- ring the harbour\n- look outside",
        "Harbour: [Errno -3] Temporary failure in name resolution",
        "No pude leer la marea: All connection attempts failed",
        "Harbour: connect ECONNREFUSED 127.0.0.1:80",
        "Fehler beim Lesen des Pegels: offline",
        "JSON 解析错误: 缺少括号",
        "读取 tide 时出错: 离线",
        "수위 조회 실패: 오프라인",
    ],
)
def test_failure_is_recognised(text):
    assert Result(says(text)["result"]).failure()


@pytest.mark.parametrize(
    "text",
    [
        "No results.",
        "Error handling is covered in chapter 3.",
        "Errors: 0",
        '{"error": null}',
        "ERROR: disk full\n" * 9,
        '{"id": 7, "status": "error", "error": "Disk full"}',
        "エラーはありません",
        "错误率为零",
        "Standard error: 0.12",
        "Mean absolute error: 4%",
        "Error in measurement: 0.3 m",
        "Last error: the gauge was offline",
        "Error: none",
        "Mean absolute error: 150",
        "Fix login error",
        "Job nightly-backup timed out",
        "Title: fetch failed behind proxy",
        "TypeError: no tide\n\nState: open\nSeen: 3 times\nOwner: nobody\nComments: 0",
        "오류: 없음",
        "最近错误：无",
        "No error.",
        "Error handling in Go: a short guide",
        "# Error reporting\n\nGauges report by radio.",
        "Common error handling patterns:\n- retry",
        "Build 12 failed: two tests",
        "Tests failed: 0",
        "ECONNREFUSED means that nothing listens on the port.",
        "2027-01-02 gauge: [Errno 111] Connection refused",
        "Import failed: busy\n" * 6,
        "失败: 0，成功: 12",
        "실패: 0건",
    ],
)
def test_data_about_errors_is_no_failure(text):
    assert not Result(says(text)["result"]).failure()


def test_a_time_of_day_is_no_stack_frame():
    assert not has_stack_trace("The gauge is offline.\n  at 08:30:15 it stopped")


WORDS = [
    "content",
    "type",
    "text",
    "resource",
    "image",
    "data",
    "blob",
    "isError",
    "structuredContent",
    "resultType",
    "input_required",
    "code",
    "message",
    "error",
    "at",
    "Error: x",
    '{"error": 1}',
]
VALUES = json_values(WORDS)
BODIES = st.dictionaries(
    st.sampled_from(WORDS), VALUES | st.lists(st.dictionaries(st.sampled_from(WORDS), VALUES))
)
TIDE = reader("get_tide", LIMITED, outputSchema=output(at=CLOSED, code=False) | {"required": ["at"]})


@given(BODIES, st.booleans(), st.sampled_from(REVISIONS))
def test_any_reply_is_recorded_judged_and_stored(body, is_error, revision):
    body = parse_json(to_json(body).encode()).value
    session = SimpleNamespace(redactor=Redactor(Command(("tide",))), info=ServerInfo(revision=revision))
    reply = Reply(None, body, 0, ()) if is_error else Reply(body, None, 0, ())
    [subject] = plan_calls([TIDE], (), {}, 60).subjects
    calls = [Call(subject, {}), Call(subject, {"limit": 51}, "past-bound", "limit", "/inputSchema")]
    log = ProbeLog(
        tuple(
            Recorder(session, (), Known(Paths(Command(("unused",)))), ["get_tide"]).answered(call, reply)
            for call in calls
        )
    )
    assert from_plain(ProbeLog, to_plain(log)) == log
    assert not [gap for gap in judged(Catalog([TIDE], probe=log)).skipped if gap.crashed]


def test_a_long_list_sent_as_one_block_an_item_matches_its_structured_form():
    items = [{"name": f"gauge{number}"} for number in range(200)]
    blocks = [{"type": "text", "text": json.dumps(item)} for item in items]
    assert Result({"content": blocks, "structuredContent": {"result": items}}).only_in({}) == ""


def test_prose_that_quotes_a_line_of_json_matches_its_structured_copy():
    text = 'Tides rise twice daily along every northern harbour wall, higher near spring.\n{"depth": 3}'
    assert (
        Result({"content": [{"type": "text", "text": text}], "structuredContent": {"text": text}}).only_in({})
        == ""
    )


@pytest.mark.parametrize(
    ("text", "only_in"),
    [
        ("Bounding Box: [1, 2]\nSouthwest Corner: [1]\nNortheast Corner: [2]", ""),
        ("Bounding Box: [1, 2]\nKeeper: the northern harbour office, beside old stone steps", "content"),
    ],
)
def test_labels_of_figures_are_not_data(text, only_in):
    result = Result({"content": [{"type": "text", "text": text}], "structuredContent": {"bbox": [1, 2]}})
    assert result.only_in({}) == only_in


@pytest.mark.parametrize(
    ("last", "is_failure"),
    [("Failed to list tides: getaddrinfo EAI_AGAIN tides.example", True), ("Error: low water", False)],
)
def test_a_raw_fault_is_seen_after_a_notice(last, is_failure):
    blocks = [{"type": "text", "text": text} for text in ("A newer version is out.", last)]
    assert bool(Result({"content": blocks}).failure()) == is_failure


def error_as_success(tmp_path, text, name="get_tide"):
    return "error-as-success" in [
        found.rule for found in behaviour(answered(tmp_path, says(text), reader(name)))
    ]


@pytest.mark.parametrize(
    "text",
    [
        "❌ 设备未连接",
        "Please provide a gauge.",
        "Missing required argument 'gauge'",
        "At least one gauge is required.",
    ],
)
def test_a_refusal_in_prose_is_no_data(text):
    assert Result({"content": [{"type": "text", "text": text}]}).is_empty({})


@pytest.mark.parametrize(
    ("name", "text", "is_failure"),
    [
        ("validate_table", "Validation failed: row 3 is short", False),
        ("validate_table", "Syntax error at line 3: no closing quote", False),
        ("validate_table", "Error in validate_table: no table", True),
        ("validate_table", "Validation failed: [Errno 111] Connection refused", True),
        ("get_job_status", "Import failed: disk full", False),
        ("get_job_status", "Error: not signed in", True),
        ("get_job_status", "Database error: connection refused", True),
        ("get_health", "Database error: connection refused", False),
        ("get_tide", "Import failed: disk full", True),
    ],
)
def test_a_check_or_a_status_may_tell_of_a_failure(tmp_path, name, text, is_failure):
    assert error_as_success(tmp_path, text, name) == is_failure
