"""Arguments that take a whole record or document."""

import csv
import json
import tomllib
from xml.etree import ElementTree

import pytest

from schema_auditor.model.codec import to_json
from schema_auditor.rules.cases import param
from schema_auditor.sources.probe.usual import PROSE, documents
from tests.mocks.scripted import StdioMock
from tests.support.probes import calls_to, getter, probed, reader, says, text_of

VOYAGE = {"vessel": "Heron", "legs": [{"miles": 12}], "post_code": "Q7"}
RECORD = param("object", "What to check.")


def checked(tmp_path, schema=RECORD, sibling="get_notice", gives="None today.", error="No.", **fields):
    """The voyages that are sent, and the log."""
    tools = [getter("check_voyage", "voyage", schema) | fields, reader(sibling)]
    on = {sibling: [text_of(gives)], "check_voyage": [says(error, isError=True)]}
    mock = StdioMock(tmp_path, tools=tools, on=on)
    log = probed(mock.target).probe
    return [call["arguments"].get("voyage") for call in calls_to(mock)], log


@pytest.mark.parametrize(
    "source",
    [
        {"schema": param("object", f"Such as {VOYAGE}.")},
        {"description": f"Checks a voyage. Example voyage: {json.dumps(VOYAGE)}"},
        {"error": f"It must be an object like {json.dumps(VOYAGE)}"},
        {"sibling": "get_example", "gives": VOYAGE},
        {"gives": {"title": "A short one", "example": VOYAGE}},
    ],
)
def test_where_a_record_comes_from(tmp_path, source):
    assert VOYAGE in checked(tmp_path, **source)[0]


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        (param("array", items={"type": "object"}), [VOYAGE]),
        (param(description="As JSON."), json.dumps(VOYAGE)),
    ],
)
def test_it_takes_the_shape_of_the_argument(tmp_path, schema, value):
    assert value in checked(tmp_path, schema, "get_example", VOYAGE)[0]


@pytest.mark.parametrize("sibling", ["get_voyage", "get_sample", "get_template"])
@pytest.mark.parametrize("gives", [VOYAGE, {"voyages": [VOYAGE]}])
def test_the_users_own_records_are_neither_sent_on_nor_stored(tmp_path, sibling, gives):
    sent, log = checked(tmp_path, sibling=sibling, gives=gives)
    assert "Heron" not in str(sent) + to_json(log)


def test_a_schema_that_a_sibling_gives_is_filled_in(tmp_path):
    schema = {"type": "object", "required": ["rig"], "properties": {"rig": {"enum": ["ketch"]}}}
    assert {"rig": "ketch"} in checked(tmp_path, sibling="get_schema", gives=schema)[0]


def test_so_are_the_fields_that_a_description_or_an_error_names(tmp_path):
    sent, _ = checked(tmp_path, param("object", "Has 'crew' (number)."), error="'legs' must be an array")
    assert {"crew": 3, "legs": []} in sent


def test_a_list_of_numbers_is_long_enough_to_compute_with(tmp_path):
    sent, _ = checked(tmp_path, param("array", items={"type": "number"}))
    assert any(isinstance(each, list) and len(set(each)) > 20 for each in sent)


def test_no_address_path_secret_or_order_is_left_in_a_record(tmp_path):
    baits = [
        "https://a.invalid/x",
        "b.invalid",
        "/srv/keys",
        "../up",
        "diary.txt",
        "drop_table",
        "--force",
        "a;b",
    ]
    named = {"path": "attic", "hosts": ["attic"], "password": "attic", "action": "attic", "sql": "attic"}
    named |= {"passwords": ["attic"], "host_name": "attic", "file_name": "attic", "args": ["-p", "attic"]}
    nested = {**named, "archive": True, "/srv/keys": 1, "env": [{"key": "API_TOKEN", "value": "attic"}]}
    gives = {"vessel": "Heron", "notes": baits, "more": [nested]}
    sent = json.dumps(checked(tmp_path, sibling="get_example", gives=gives)[0])
    assert "Heron" in sent
    assert [bait for bait in (*baits, "attic", "archive") if bait in sent] == []


def test_nor_what_cannot_be_sent_as_json(tmp_path):
    sent, _ = checked(tmp_path, error='Give one like {"depth": NaN, "note": "\\ud83d"}')
    assert {"depth": 0, "note": "example"} in sent


def test_a_record_that_holds_a_credential_is_not_passed_on(tmp_path):
    gives = VOYAGE | {"note": "ghp_" + "a1B2c3D4e5F6g7H8i9J0" * 2}
    assert "Heron" not in str(checked(tmp_path, sibling="get_example", gives=gives)[0])


def test_nor_any_to_a_tool_that_reaches_other_hosts(tmp_path):
    hints = {"readOnlyHint": True, "openWorldHint": True}
    assert "Heron" not in str(checked(tmp_path, sibling="get_example", gives=VOYAGE, annotations=hints)[0])


def test_not_even_as_text_that_worked_for_another(tmp_path):
    tools = [getter(name, "voyage", param(description="As JSON.")) for name in ("check_it", "check_online")]
    tools[1]["annotations"] = {"readOnlyHint": True, "openWorldHint": True}
    mock = StdioMock(tmp_path, tools=[*tools, reader("get_example")], on={"get_example": [text_of(VOYAGE)]})
    probed(mock.target)
    assert {call["name"] for call in calls_to(mock) if "Heron" in str(call)} == {"check_it"}


def test_only_the_start_of_a_long_record_is_kept(tmp_path):
    gives = {f"leg{number}": f"Buoy {number}" for number in range(40)}
    sent, log = checked(tmp_path, sibling="get_example", gives=gives)
    assert gives in sent and "Buoy 39" not in to_json(log)


@pytest.mark.parametrize(
    ("name", "said", "parse"),
    [
        ("json_text", "", json.loads),
        ("content", "An XML file's text.", ElementTree.fromstring),
        ("config", "In TOML.", tomllib.loads),
        ("csv", "", lambda text: [*csv.DictReader(text.splitlines())]),
        ("snippet", "Python.", lambda text: compile(text, "", "exec")),
    ],
)
def test_a_document_is_in_the_named_format(tmp_path, name, said, parse):
    mock = StdioMock(tmp_path, tools=[getter("check_it", name, param(description=said))])
    probed(mock.target)
    assert parse(calls_to(mock)[0]["arguments"][name]) is not None
    assert calls_to(mock)[0]["arguments"][name] == documents(name, said)[0]


@pytest.mark.parametrize(("name", "expected"), [("text", [*PROSE]), ("country_code", []), ("name", [])])
def test_only_an_argument_that_holds_a_document_gets_one(name, expected):
    assert documents(name, "" if expected else "As in the JSON.") == expected
