"""Faults from public bug reports, each beside the server that has it repaired."""

from dataclasses import replace

import pytest

from schema_auditor import audit
from schema_auditor.rules.cases import param
from schema_auditor.sources.live import capture
from tests.mocks.scripted import StdioMock, captured
from tests.support.audits import findings_of
from tests.support.probes import LIMITED, behaviour, calls_to, probed, reader, says

FILTER = {"family": param(description="Keep only this family.", enum=["bean", "kale"])}
IDS = {"ids": param("array", items=param())}
ROWS = "Pitch 4, by the stream, 18 euros\nPitch 9, shaded, 15 euros"


def refusing(condition):
    return {"says": f"int('refused') if {condition} else 'Borlotti'"}


@pytest.mark.parametrize(
    ("properties", "broken", "repaired", "rule", "severity"),
    [
        # https://github.com/sleuthkit/autopsy/issues/8033
        (
            FILTER,
            {"says": "arguments.get('family') or 'bean, kale'"},
            refusing("'familys' in arguments"),
            "misspelt-filter-ignored",
            "warning",
        ),
        # https://github.com/anthropics/claude-code/issues/55677
        (
            {},
            says(ROWS, structuredContent={"status": "ready", "count": 2}),
            says(ROWS, structuredContent={"pitches": ROWS.split("\n")}),
            "result-forms-differ",
            "warning",
        ),
        # https://github.com/ZenRows/zenrows-mcp/pull/23
        (
            FILTER,
            refusing("None in arguments.values()"),
            says("Borlotti"),
            "null-refused",
            "info",
        ),
        # https://github.com/CodeAlive-AI/codealive-mcp/issues/14
        (
            IDS,
            refusing("type(arguments.get('ids')) is str"),
            says("3 kg"),
            "json-text-refused",
            "warning",
        ),
        # https://github.com/n8n-io/n8n/issues/22787
        ({}, refusing("'toolCallId' in arguments"), says("18 degrees"), "added-argument-refused", "info"),
        (
            LIMITED,
            {"says": "list(range(arguments.get('limit', 5)))"},
            {"says": "[arguments.get('limit', 5), list(range(min(arguments.get('limit', 5), 50)))]"},
            "constraint-not-enforced",
            "warning",
        ),
    ],
)
def test_a_fault_in_a_call(tmp_path, properties, broken, repaired, rule, severity):
    def severities(step):
        tool = reader("list_packets", properties, properties.keys() & IDS.keys())
        mock = StdioMock(tmp_path, tools=[tool], on={"tools/call": [step]})
        return [found.severity for found in behaviour(probed(mock.target)) if found.rule == rule]

    assert (severities(broken), severities(repaired)) == ([severity], [])


@pytest.mark.parametrize(
    ("properties", "step"),
    [
        (IDS, refusing("'ids' in arguments")),
        (FILTER, {"says": "[{'family': each} for each in arguments.get('family', 'bean kale').split()]"}),
    ],
    ids=["JSON text of a value that never worked", "a result that shows it is unfiltered"],
)
def test_what_is_no_evidence(tmp_path, properties, step):
    mock = StdioMock(tmp_path, tools=[reader("list_packets", properties)], on={"tools/call": [step]})
    rules = {found.rule for found in behaviour(probed(mock.target))}
    assert len(calls_to(mock)) > 1 and rules.isdisjoint({"json-text-refused", "misspelt-filter-ignored"})


def test_lines_that_both_forms_hold_do_not_differ(tmp_path):
    lines = "bean\nkale\nleek\npea\nsage\nyam"
    step = says(f"{lines}\n(cached)", structuredContent={"result": lines})
    mock = StdioMock(tmp_path, tools=[reader("list_packets")], on={"tools/call": [step]})
    assert behaviour(probed(mock.target)) == []


def test_an_unchecked_enum_is_one_finding(tmp_path):
    mock = StdioMock(tmp_path, tools=[reader("list_packets", FILTER)], on={"tools/call": [says("Borlotti")]})
    assert [found.pointer for found in behaviour(probed(mock.target))] == [
        "/inputSchema/properties/family/enum"
    ]


def test_a_common_word_finds_the_large_result(tmp_path):
    """https://github.com/garrytan/gbrain/issues/946"""
    tool = reader(
        "search_minutes", {"query": param()}, ["query"], description="Searches the committee's minutes."
    )
    step = {"says": "'The committee met. ' * 5000 if arguments['query'] in 'committee' else 'No matches.'"}
    catalog = probed(StdioMock(tmp_path, tools=[tool], on={"tools/call": [step]}).target)
    assert [(found.rule, found.severity) for found in behaviour(catalog)] == [("result-too-large", "warning")]


def test_a_client_that_does_it_raises_the_severity(tmp_path):
    tools = [reader("get_tide"), reader("get_moon")]
    on = {"tools/call": [refusing("'wait_for_previous' in arguments")]}
    mock = StdioMock(tmp_path, tools=tools, page_size=1, on=on)
    for clients, expected in ((["claude-code"], ("info", "info")), (["gemini-cli"], ("error", "warning"))):
        found = {
            each.rule: each.severity for each in audit(mock.target, probe=True, clients=clients).findings
        }
        assert (found["list-paged"], found["added-argument-refused"]) == expected


def test_the_time_to_the_first_list_is_measured(tmp_path, monkeypatch):
    """https://github.com/doobidoo/mcp-memory-service/issues/561"""
    monkeypatch.setattr(capture, "_SLOW_START_SECONDS", 1)
    catalog = captured(StdioMock(tmp_path, start=[{"sleep": 1}]).target)
    assert catalog.wire.slow_start >= 1
    catalog.wire = replace(catalog.wire, slow_start=32)
    assert [found.severity for found in findings_of(catalog) if found.rule == "startup-slow"] == ["warning"]


FAMILY = "{'bean': 'Borlotti', 'kale': 'Nero'}.get(str(arguments.get('family')), %s)"
STYLE = {"style": param(enum=["long", "short"])}
DEPTH = {"depth": param("integer", maximum=3)}


@pytest.mark.parametrize(
    ("properties", "required", "answer", "keyword", "severities"),
    [
        (FILTER, [], FAMILY % "'Borlotti, Nero'", "enum", ["warning"]),
        (FILTER, [], FAMILY % "[] if 'family' in arguments else 'Borlotti, Nero'", "enum", ["warning"]),
        (FILTER, ["family"], FAMILY % "'Borlotti'", "enum", ["warning"]),
        (FILTER, ["family"], FAMILY % "'Borlotti (the default)'", "enum", ["info"]),
        (FILTER, ["family"], "{'family': 'bean', 'packet': " + FAMILY % "'Borlotti'" + "}", "enum", ["info"]),
        (FILTER, [], "'Borlotti'", "enum", ["info"]),
        (STYLE, [], "'B.' if arguments.get('style') == 'short' else 'Borlotti'", "enum", ["info"]),
        (DEPTH, [], "'Sow ' + 'deep ' * len(str(arguments.get('depth')))", "type", ["info"]),
        (DEPTH, ["depth"], "'Borlotti'", "0", ["info"]),
        (DEPTH, ["depth"], "f\"Sow at {arguments.get('depth', 'undefined')}\"", "0", ["warning"]),
        (DEPTH, ["depth"], "'Borlotti, of undefined origin'", "0", ["info"]),
        (DEPTH, [], "'Sow ' + 'unknown ' * arguments.get('depth', 1)", "maximum", ["warning"]),
        (DEPTH, [], "f\"Borlotti, asked at {arguments.get('depth')}\"", "maximum", []),
        (DEPTH, [], "[] if arguments.get('depth') == 4 else 'Borlotti'", "maximum", ["info"]),
    ],
    ids=[
        "a filter is dropped",
        "a filter finds nothing",
        "a choice becomes the first",
        "it says that it took the default",
        "it shows the choice that it took",
        "no listed value matters either",
        "a style falls back",
        "a wrong type is converted",
        "a missing argument is supplied",
        "a missing argument is used",
        "every result has that word",
        "a limit is passed",
        "a value past a limit is only repeated",
        "there is nothing past a limit",
    ],
)
def test_an_accepted_fault_is_a_warning_only_if_it_misleads(
    tmp_path, properties, required, answer, keyword, severities
):
    tools = [reader("list_packets", properties, required)]
    found = behaviour(probed(StdioMock(tmp_path, tools=tools, on={"tools/call": [{"says": answer}]}).target))
    assert [each.severity for each in found if each.pointer.endswith(f"/{keyword}")] == severities


def test_a_dropped_filter_is_found_inside_a_wrapper(tmp_path):
    tools = [reader("list_packets", {"params": param("object", properties=FILTER)}, ["params"])]
    answer = FAMILY.replace("arguments", "(p if isinstance(p := arguments.get('params'), dict) else {})")
    on = {"tools/call": [{"says": answer % "'Borlotti, Nero'"}]}
    found = behaviour(probed(StdioMock(tmp_path, tools=tools, on=on).target))
    assert [each.severity for each in found if each.pointer.endswith("/enum")] == ["warning"]


@pytest.mark.parametrize("name", ["mode", "ack", "operation_type"])
def test_no_other_operation_is_sent_to_see_whether_an_enum_matters(tmp_path, name):
    mock = StdioMock(tmp_path, tools=[reader("list_packets", {name: param(enum=["brief", "sow"])}, [name])])
    probed(mock.target)
    assert calls_to(mock) and "sow" not in str(calls_to(mock))
