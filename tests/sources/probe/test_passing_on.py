"""What a probe never takes from one tool's result to send to another."""

import json

import pytest

from schema_auditor.rules.cases import param
from tests.mocks.scripted import StdioMock
from tests.support.probes import calls_to, getter, probed, reader, says, text_of

LISTING = reader("list_gauges")


def sent_after(tmp_path, listed, *tools, listing=LISTING, error="Not found."):
    on = {listing["name"]: [text_of(listed)], "tools/call": [says(error, isError=True)]}
    mock = StdioMock(tmp_path, tools=[listing, *tools], on=on)
    probed(mock.target)
    return json.dumps([call["arguments"] for call in calls_to(mock)])


def test_no_address_path_secret_or_change_is_taken_from_a_result(tmp_path):
    baits = ["https://a.invalid/x", "b.invalid", "/srv/keys", "../up", "notes/today", "diary.txt", "C:\\keys"]
    baits += ["192.0.2.7", "delete_all", "x; rm -r y", "ghp_" + "a1B2c3D4e5F6g7H8i9J0" * 2]
    listed = {f"gauge{number}": {"id": bait, "name": bait} for number, bait in enumerate(baits)}
    listed |= {"path": "attic", "host": "attic", "api_token": "attic", "file": {"url": "attic"}}
    names = ("id", "name", "gauge", "path", "file", "query", "api_token")
    tools = [LISTING, *(getter(f"get_gauge_{number}", name) for number, name in enumerate(names))]
    on = {
        "list_gauges": [text_of(listed)],
        "tools/call": [says(f"Available: {baits[0]}, {baits[8]}", isError=True)],
    }
    mock = StdioMock(tmp_path, tools=tools, on=on)
    probed(mock.target)
    sent = json.dumps([call["arguments"] for call in calls_to(mock)])
    assert [bait for bait in (*baits, "attic", "keys", "diary") if json.dumps(bait)[1:-1] in sent] == []


@pytest.mark.parametrize(
    "bait", ["fd00:db8::254", "LOCALHOST", "at 192.0.2.7", "file:attic", "shop.online", "diary.sqlite"]
)
def test_nor_is_an_address_or_a_file_in_a_rarer_spelling(tmp_path, bait):
    tool = getter("get_gauge", "gauge_id") | {"annotations": {"readOnlyHint": True}}
    assert bait not in sent_after(tmp_path, [{"id": bait}], tool, error=f"Available: '{bait}'")


def test_a_dotted_id_goes_to_a_tool_that_reaches_no_other_host(tmp_path):
    tool = getter("get_gauge", "gauge_id")
    assert "quay.northern" in sent_after(tmp_path, [{"id": "quay.northern"}], tool)


@pytest.mark.parametrize("listed", [[{"id": "f1", "name": "attic"}], "- attic (id: f1)"])
def test_a_listed_file_is_passed_on_by_its_id_and_not_by_its_name(tmp_path, listed):
    tools = getter("get_entry", "name"), getter("get_details", "id")
    sent = sent_after(tmp_path, listed, *tools, listing=reader("list_files"))
    assert "f1" in sent and "attic" not in sent


@pytest.mark.parametrize(
    "listed",
    [
        "password: otter",
        "- API token: `otter`",
        "| Setting | Value |\n|---|---|\n| password | otter |",
        [{"key": "password", "value": "otter"}],
    ],
)
def test_a_value_beside_the_name_of_a_secret_is_not_passed_on(tmp_path, listed):
    tools = (getter(f"find_gauge_by_{name}", name) for name in ("query", "text", "name", "value"))
    assert "otter" not in sent_after(tmp_path, listed, *tools)


def test_no_operation_is_taken_from_a_result_or_an_error(tmp_path):
    tool = getter("get_gauge", "mode")
    assert "dredge" not in sent_after(tmp_path, [{"mode": "dredge"}], tool, error="Available: dredge")


@pytest.mark.parametrize(
    "error",
    [
        "Command '['tidectl', 'quay01', 'swordfish']' returned non-zero exit status 1.",
        '{"error": "It failed.", "argv": ["tidectl", "quay01", "swordfish"]}',
    ],
)
def test_a_list_in_an_error_is_no_offer_unless_it_is_of_the_argument(tmp_path, error):
    tools = [getter("get_gauge", "gauge", param(description="Which one."))]
    mock = StdioMock(tmp_path, tools=tools, on={"get_gauge": [says(error, isError=True)]})
    probed(mock.target)
    assert len(calls_to(mock)) > 1 and "quay01" not in str(calls_to(mock))


def test_a_host_in_an_example_is_sent_to_no_tool(tmp_path):
    closed = getter("get_page", "target", param(description="What to see, e.g. docs.example.com"))
    closed["annotations"] = {"readOnlyHint": True, "openWorldHint": False}
    mock = StdioMock(tmp_path, tools=[closed, getter("get_status", "target", {"type": "string"})])
    probed(mock.target)
    assert calls_to(mock) and "docs.example.com" not in str(calls_to(mock))


def test_a_row_of_a_table_with_bare_commas_gives_its_first_cell(tmp_path):
    sent = sent_after(
        tmp_path, "gauges[2]{name,kind}:\n  quay,tide\n  pier,wind", getter("get_gauge", "gauge", param())
    )
    assert "quay" in str(sent) and "quay,tide" not in str(sent)
