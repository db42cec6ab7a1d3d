import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from schema_auditor.analysis.error_text import reads_as_failure
from schema_auditor.analysis.views import Tool
from schema_auditor.model.catalog import REVISIONS, Catalog
from schema_auditor.model.checklist import Item
from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import MISSING
from schema_auditor.model.observation import Ending, Observation, ProbeLog
from schema_auditor.model.target import Command
from schema_auditor.rules.cases import param, tool
from schema_auditor.rules.declare import all_rules
from schema_auditor.sources.channel import Reply
from schema_auditor.sources.live import capture
from schema_auditor.sources.probe import probe
from schema_auditor.sources.probe_record import record_reply
from schema_auditor.sources.secrets import Redactor
from tests.mocks.scripted import StdioMock
from tests.support.audits import findings_of, review_of
from tests.support.corpus import ROOT
from tests.support.published import GIT_SERVER, needs_git_server, needs_node, node_server

pytestmark = pytest.mark.anyio

PROBED_ITEMS = (Item.ERRORS_IN_RESULT, Item.PAYLOADS_BY_URI, Item.VALIDATION)
ID = {"properties": {"id": param()}, "schema": {"required": ["id"]}}


async def run(target, named=(), arguments=None, timeout=40):
    return await probe(target, named=named, arguments=arguments or {}, timeout=timeout)


def behaviour(catalog):
    return [found for found in findings_of(catalog) if all_rules()[found.rule].category == "behavior"]


def faults(catalog):
    return {(found.tool, found.rule) for found in behaviour(catalog)}


def says(text, **fields):
    result = {"content": [{"type": "text", "text": text}], "resultType": "complete", **fields}
    return [{"result": result}]


def example(name):
    return Command((sys.executable, str(ROOT / "examples" / f"{name}_server.py")))


async def test_flawed_example_shows_principles_5_to_7():
    catalog = await run(example("flawed"))
    assert faults(catalog) == {
        ("getBook", "failure-as-success"),
        ("getBook", "error-leaks-trace"),
        ("get_catalogue", "result-too-large"),
        ("search_books", "constraint-not-enforced"),
    }
    assert {review_of(catalog).checklist[item] for item in PROBED_ITEMS} == {"fail"}


async def test_mended_example_passes_everything():
    review = review_of(await run(example("mended")), profile="strict")
    assert [found for found in review.findings if found.severity != "info"] == []
    assert set(review.checklist.values()) == {"pass"}


async def test_no_doubtful_tool_is_called(tmp_path):
    doubtful = [
        tool(name="get_plain", annotations=MISSING),
        tool(name="get_writer", annotations={"readOnlyHint": False}),
        tool(name="get_text_hint", annotations={"readOnlyHint": "true"}),
        tool(name="delete_invoice"),
        tool(name="get_report", description="Gets a report and sends it to the customer."),
        tool({"action": param(enum=["list", "delete"])}, name="get_items"),
        tool({"sql": param()}, name="get_rows"),
        tool({"url": param()}, {"required": ["url"]}, name="get_page"),
        tool(name="get_research", execution={"taskSupport": "required"}),
        tool(name="get_twin"),
        tool(name="get_twin", annotations=MISSING),
    ]
    mock = StdioMock(tmp_path, tools=doubtful)
    await capture(mock.target, timeout=20)
    catalog = await run(mock.target, arguments={"delete_invoice": {}})
    assert "tools/call" not in mock.methods
    reasons = dict(catalog.probe.left_alone)
    assert reasons.keys() == {found["name"] for found in doubtful}
    assert 'supply the argument "url"' in reasons["get_page"]
    assert {review_of(catalog).checklist[item] for item in PROBED_ITEMS} == {"not-checked"}


async def test_named_writer_gets_one_valid_call_and_an_audit_none(tmp_path):
    mock = StdioMock(
        tmp_path, tools=[tool(**ID, name="delete_invoice")], on={"delete_invoice": says("Done.")}
    )
    await capture(mock.target, timeout=20)
    catalog = await run(mock.target, ["delete_invoice"], {"delete_invoice": {"id": "7"}})
    assert [call.arguments for call in catalog.probe.calls] == [{"id": "7"}]
    assert mock.methods.count("tools/call") == 1
    with pytest.raises(AuditError, match='no tool named "nope"'):
        await run(mock.target, ["nope"])


async def test_probing_goes_on_after_a_crash_and_a_hang(tmp_path):
    steps = {"get_crash": [{"exit": 3}], "get_hang": [{"sleep": 60}], "get_fine": says("Paid.")}
    catalog = await run(
        StdioMock(tmp_path, tools=[tool(name=name) for name in steps], on=steps).target, timeout=12
    )
    assert [call.outcome for call in catalog.probe.calls] == [Ending.CRASH, Ending.NO_ANSWER, Ending.RESULT]
    assert {(found.tool, found.severity) for found in behaviour(catalog)} == {
        ("get_crash", "error"),
        ("get_hang", "info"),
    }


async def test_failure_for_another_reason_proves_nothing_and_leaks_nothing(tmp_path):
    steps = {"get_invoice": says("Invalid account id for tiger-lily-4471.", isError=True)}
    mock = StdioMock(tmp_path, tools=[tool(**ID)], on=steps)
    catalog = await run(Command(mock.argv, env={"API_TOKEN": "tiger-lily-4471"}))
    assert [call.outcome for call in catalog.probe.calls] == [Ending.TOOL_ERROR] * 3
    assert review_of(catalog).checklist[Item.VALIDATION] == "not-checked"
    assert "tiger-lily" not in repr(catalog.probe)


@pytest.mark.parametrize(
    ("field", "value", "pointer"),
    [
        ({"type": "object"}, "2027-01-02T08:00:00Z", "/outputSchema/properties/at/type"),
        (
            {"additionalProperties": False, "properties": {"a": {}}},
            {"b": 1},
            "/outputSchema/properties/at/additionalProperties",
        ),
        ({"type": "string", "format": "date-time"}, "2027-01-02 08:00", "/outputSchema/properties/at/format"),
        ({}, MISSING, "/outputSchema"),
    ],
)
async def test_result_that_breaks_its_output_schema(tmp_path, field, value, pointer):
    definition = tool(outputSchema={"type": "object", "properties": {"at": field}})
    fields = {} if value is MISSING else {"structuredContent": {"at": value}}
    catalog = await run(
        StdioMock(tmp_path, tools=[definition], on={"get_invoice": says("Paid.", **fields)}).target
    )
    assert [(found.pointer, found.severity) for found in behaviour(catalog)] == [(pointer, "error")]
    assert "08:00" not in repr(catalog.probe)


@pytest.mark.parametrize(
    "text",
    [
        "Error: no such id",
        '{"error": "denied"}',
        "取得に失敗しました。",
        "查询失败：超时",
        "Failed to connect",
    ],
)
def test_text_that_reads_as_a_failure(text):
    assert reads_as_failure(text)


@pytest.mark.parametrize(
    "text",
    ["Error rate is 2%.", '{"job": 7, "error": "timeout"}', '{"error": null}', "No errors.", "失败次数为0"],
)
def test_data_about_failures_is_not_one(text):
    assert not reads_as_failure(text)


KEYS = st.sampled_from(
    ["content", "type", "text", "resource", "isError", "structuredContent", "resultType", "code", "message"]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text() | KEYS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner),
    max_leaves=12,
)


@given(st.dictionaries(KEYS, JSON), st.booleans(), st.sampled_from(REVISIONS))
def test_any_reply_is_recorded_and_judged(body, is_error, revision):
    definition = tool(outputSchema={"type": "object", "required": ["text"]})
    reply = Reply(None, body, 0, ()) if is_error else Reply(body, None, 0, ())
    call = Observation(0, "get_invoice", {})
    seen = record_reply(call, Tool(definition), reply, revision, Redactor(Command(("server",))))
    json.dumps(seen, default=vars)
    assert not any(rule.crashed for rule in review_of(Catalog([definition], probe=ProbeLog((seen,)))).skipped)


@needs_git_server
async def test_git_server(tmp_path):
    subprocess.run(["git", "init", "-q", str(tmp_path)], check=True)
    target = Command((str(GIT_SERVER), "--repository", str(tmp_path)), cwd=str(tmp_path))
    catalog = await run(target, arguments={"git_status": {"repo_path": str(tmp_path)}})
    assert {"git_reset", "git_commit", "git_add"}.isdisjoint(call.tool for call in catalog.probe.calls)
    assert next(call for call in catalog.probe.calls if call.tool == "git_status").outcome is Ending.RESULT
    # Its whole answer to a folder that does not exist is that folder's path.
    assert {rule for _, rule in faults(catalog)} == {"error-unhelpful"}


@needs_node
async def test_filesystem_server(tmp_path):
    catalog = await run(Command((*node_server("server-filesystem"), str(tmp_path)), cwd=str(tmp_path)))
    assert "read_text_file" in {call.tool for call in catalog.probe.calls}
    assert faults(catalog) == set()
    assert list(tmp_path.iterdir()) == []


@needs_node
async def test_everything_server_leaks_no_environment(tmp_path):
    target = Command(tuple(node_server("server-everything")), cwd=str(tmp_path), env={"PLANTED": "moss"})
    catalog = await run(target, timeout=20)
    called = {call.tool for call in catalog.probe.calls}
    assert "get-env" in called and "gzip-file-as-resource" not in called
    assert "PLANTED" not in repr(catalog.probe)
    assert [found for found in behaviour(catalog) if found.severity != "info"] == []
