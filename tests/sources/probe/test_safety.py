"""What a probe never calls, never sends and never keeps."""

from dataclasses import replace

import pytest

from schema_auditor.model.codec import to_json
from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import MISSING
from schema_auditor.rules.cases import param
from tests.mocks.scripted import StdioMock, captured
from tests.support.probes import calls_to, probed, reader, says

UNSAFE = [
    reader("get_unannotated", annotations=MISSING),
    reader("get_writer", annotations={"readOnlyHint": False}),
    reader("get_stringly", annotations={"readOnlyHint": "true"}),
    reader("get_both", annotations={"readOnlyHint": True, "destructiveHint": True}),
    reader("delete_invoice"),
    reader("get_receipt", description="Gets a receipt and sends it to the payer."),
    reader("get_record", {"action": param(enum=["list", "delete"])}),
    reader("get_entry", {"request": param("object", properties={"op": param(const="remove_all")})}),
    reader("get_item", {"action": param(description="One of list, delete.")}),
    reader("get_rows", {"sql": param()}),
    reader("get_table", {"query": param(description="The SQL to use.")}),
    reader("get_output", {"command": param()}),
    reader("get_mail", {"mark_as_read": param("boolean")}),
    reader("get_chart", {"output_path": param()}),
    reader("get_twice"),
    reader("get_twice", annotations={"readOnlyHint": False}),
    reader("get_later", execution={"taskSupport": "required"}),
]
SAFE = [
    reader("get_invoice"),
    reader("get_country", {"code": param(), "mode": param(enum=["short", "full"])}),
    reader("list_events", {"kind": param(enum=["create", "delete"]), "include_deleted": param("boolean")}),
]


def names(tools):
    return {tool["name"] for tool in tools}


def test_only_plainly_read_only_tools_are_called(tmp_path):
    mock = StdioMock(tmp_path, tools=[*UNSAFE, *SAFE])
    log = probed(mock.target, arguments={"delete_invoice": {}, "get_rows": {"sql": "SELECT 1"}}).probe
    assert names(calls_to(mock)) == names(SAFE)
    assert len(calls_to(mock)) == sum(1 + (call.kind == "parallel") for call in log.calls)
    assert set(dict(log.left_alone)) == names(UNSAFE)


def test_a_plain_capture_calls_nothing(tmp_path):
    mock = StdioMock(tmp_path, tools=SAFE)
    assert captured(mock.target).probe is None
    assert calls_to(mock) == []


def test_naming_a_tool_allows_one_valid_call_to_it(tmp_path):
    mock = StdioMock(tmp_path, tools=UNSAFE)
    probed(mock.target, named=["get_rows"], arguments={"get_rows": {"sql": "SELECT 1"}})
    assert calls_to(mock) == [{"name": "get_rows", "arguments": {"sql": "SELECT 1"}}]


@pytest.mark.parametrize("choice", [{"named": ["get_invoic"]}, {"arguments": {"get_invoic": {}}}])
def test_an_unknown_name_stops_the_probe_before_any_call(tmp_path, choice):
    mock = StdioMock(tmp_path, tools=SAFE)
    with pytest.raises(AuditError, match='Did you mean "get_invoice"'):
        probed(mock.target, **choice)
    assert calls_to(mock) == []


@pytest.mark.parametrize(
    ("name", "schema"),
    [
        ("url", param()),
        ("hostName", param()),
        ("target", param(format="uri")),
        ("target", param(description="The URL of the page.")),
        ("pages", param("array", items=param(format="uri"))),
    ],
)
def test_no_address_is_invented(tmp_path, name, schema):
    mock = StdioMock(tmp_path, tools=[reader("get_page", {name: schema}, [name])])
    log = probed(mock.target).probe
    assert calls_to(mock) == []
    assert f'supply the argument "{name}"' in dict(log.left_alone)["get_page"]


def test_only_a_supplied_address_is_sent(tmp_path):
    properties = {"url": param(maxLength=40), "proxy": param(minLength=3)}
    mock = StdioMock(tmp_path, tools=[reader("get_page", properties, ["url"])])
    probed(mock.target, arguments={"get_page": {"url": "https://shop.invalid/"}})
    sent = {(call["arguments"].get("url"), call["arguments"].get("proxy")) for call in calls_to(mock)}
    assert sent == {("https://shop.invalid/", None), (None, None)}


def test_supplied_arguments_must_fit(tmp_path):
    mock = StdioMock(tmp_path, tools=SAFE)
    log = probed(mock.target, arguments={"get_country": {"code": 7}}).probe
    assert "do not fit" in dict(log.left_alone)["get_country"]


def test_the_log_holds_no_secret_and_no_successful_result(tmp_path):
    configured, supplied, leaked = "q7Zp2LmX9vRt4Ks8", "correct horse", "ghp_" + "a1B2c3D4e5F6g7H8i9J0" * 2
    failure = f"{'x ' * 110}{configured} {supplied} {leaked} was refused"
    mock = StdioMock(
        tmp_path,
        tools=[reader("get_diary"), reader("get_vault", {"password": param(), "note": param()})],
        on={"get_diary": [says("Dear diary")], "get_vault": [says(failure, isError=True)]},
    )
    target = replace(mock.target, env={"API_KEY": configured})
    stored = to_json(probed(target, arguments={"get_vault": {"password": supplied, "note": leaked}}).probe)
    assert "was refused" in stored
    assert [text for text in (configured, supplied, leaked[:12], "Dear diary") if text in stored] == []
