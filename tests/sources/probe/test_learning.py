"""Real arguments: where they come from, and what counts as tested."""

import json
from datetime import date
from types import SimpleNamespace

import pytest

from schema_auditor import audit
from schema_auditor.model.checklist import Item
from schema_auditor.model.codec import to_json
from schema_auditor.rules.cases import param
from schema_auditor.sources.probe import usual
from schema_auditor.sources.probe.results import Result
from tests.mocks.scripted import StdioMock
from tests.support.audits import judged
from tests.support.probes import behaviour, calls_to, getter, probed, reader, says, text_of

LISTING = reader("list_gauges")
WRITER = {"readOnlyHint": False}


def only(argument, value):
    return [{"says": f"{{{value!r}: 'High water at noon.'}}[arguments[{argument!r}]]"}]


@pytest.mark.parametrize(
    ("listed", "argument", "value"),
    [
        ({"gauges": [{"id": "q7", "name": "Quay", "owner": {"id": "u1"}}]}, "gauge_id", "q7"),
        ([{"gaugeId": 41, "name": "Quay"}], "gauge_id", 41),
        ({"gauges": [{"id": "q7", "name": "Quay"}]}, "name", "Quay"),
        ({"gauges": ["quay", "pier"]}, "gauge", "quay"),
        ({"patterns": [{"id": "q7", "title": "Spring tide"}]}, "pattern_id", "q7"),
        ('Found in <data-70f7>:\n[{"name": "quay", "size": 8}]', "gauge", "quay"),
        ({"gauges": {"0047": "Quay"}}, "gauge_code", "0047"),
        ({"gauges": 105, "items": [{"name": "quay"}]}, "gauge", "quay"),
        ({"gauges": {"quay": {"depth": 3}}}, "gauge", "quay"),
        ("Gauges:\n- **quay**: by the steps\n- **pier**: at the end", "gauge", "quay"),
        ("1. Quay (ID: q7)\n2. Pier (ID: p2)", "id", "q7"),
        ({"items": [{"slug_id": "q7", "title": "Quay"}]}, "identifier", "q7"),
        ({"gauges": [{"title": "Quay", "entry_id": "q7"}]}, "gauge", "q7"),
        ([{"title": "Harbour steps"}, {"title": "Harbour wall"}], "query", "harbour"),
        ("g-1 - Harbour steps\ng-2 - Harbour wall", "query", "harbour"),
    ],
)
def test_a_listing_feeds_the_tool_that_needs_it(tmp_path, listed, argument, value):
    kind = param("integer" if isinstance(value, int) else "string", "Which one.")
    tools = [getter("get_gauge", argument, kind), LISTING]
    on = {"list_gauges": [text_of(listed)], "get_gauge": only(argument, value)}
    mock = StdioMock(tmp_path, tools=tools, on=on)
    log = probed(mock.target).probe
    assert [call["arguments"] for call in calls_to(mock)[:2]] == [{}, {argument: value}]
    assert (log.untested, log.needs) == ([], ())


def test_ids_pass_down_a_chain_and_only_those_sent_are_kept(tmp_path):
    wrapped = param(
        "object", properties={"reading_ids": param("array", items=param())}, required=["reading_ids"]
    )
    tools = [getter("get_readings", "params", wrapped), getter("list_readings", "gauge_id"), LISTING]
    on = {
        "list_gauges": [text_of([{"id": "q7", "keeper": "Marjorie"}, {"id": "p2"}])],
        "list_readings": [{"says": "{'q7': [{'id': 'r5', 'note': 'Choppy'}]}[arguments['gauge_id']]"}],
        "get_readings": [{"says": "{'r5': '3.1 m'}[arguments['params']['reading_ids'][0]]"}],
    }
    log = probed(StdioMock(tmp_path, tools=tools, on=on).target).probe
    assert len(log.tested) == 3
    assert [text for text in ("Marjorie", "p2", "Choppy", "3.1 m") if text in to_json(log)] == []


@pytest.mark.parametrize(
    ("description", "refusal"),
    [
        ("A gauge, for example Q-7.", "Not found."),
        ("A gauge. Ex: Q-7", "Not found."),
        ("One of Q-7, P-2 or R-1.", "Not found."),
        ("Which one.", "No such gauge. Available: Q-7, P-2"),
        ("Which one.", "gauge must be a code like 'Q-7'."),
        ("Which one.", "gauge must be one of ['Q-7', 'P-2']"),
        ("Which one.", "Valid gauges are: Q-7 (quay), P-2 (pier)."),
        ("Which one.", "No such gauge (Q-7|P-2)"),
        ("Which one.", '{"errors": ["There is no such gauge"], "nearby": ["Q-7", "P-2"]}'),
        ("Which one.", "No such gauge. " + "Look again. " * 40 + "Did you mean:\n- Q-7"),
    ],
)
def test_descriptions_and_errors_give_values_too(tmp_path, description, refusal):
    step = {"says": f"'High water.' if arguments.get('gauge') == 'Q-7' else {'Error: ' + refusal!r}"}
    tools = [getter("get_gauge", "gauge", param(description=description))]
    assert probed(StdioMock(tmp_path, tools=tools, on={"get_gauge": [step]}).target).probe.tested == [
        "get_gauge"
    ]


def answering_if(tmp_path, condition, *tools, refusal="Error: no."):
    step = {"says": f"'High water.' if {condition} else {refusal!r}"}
    return probed(StdioMock(tmp_path, tools=list(tools), on={"tools/call": [step]}).target).probe.tested


@pytest.mark.parametrize(
    ("argument", "schema", "value"),
    [
        ("tax_year", param("integer", "Which one."), 2025),
        ("years", param("integer", "How long."), 30),
        ("postcode", param(description="A 6-digit code."), "987654"),
        ("revision", None, "HEAD"),
        ("zone", None, "UTC"),
        ("currency_code", None, "USD"),
        ("opened", param(description="An ISO 8601 time."), "2025-01-15T09:30:00Z"),
        ("project", param(description="Path of the project."), "."),
        ("path", param(description="The file to read."), "README.md"),
        ("gauge_id", None, "1"),
        ("account", param(description="An IBAN."), "GB82WEST12345698765432"),
        ("berth", param(description="Such as 'bay.north[2]'."), "bay.north[2]"),
        ("sea", param(description="Which one (baltic, north)."), "north"),
        ("tonnage", param("number", "Between 4,000 and 9,000."), 4000),
        ("draught", param("number", "In metres, e.g. 2.5"), 2.5),
        ("latitude", param("number", "In degrees (e.g., 53.4 for the quay)."), 53.4),
        ("kind", param(enum=["buoy", "pole", "radar"]), "radar"),
    ],
)
def test_usual_values_and_other_enum_members_are_tried(tmp_path, argument, schema, value):
    assert answering_if(
        tmp_path, f"arguments == { ({argument: value}) }", getter("get_tide", argument, schema)
    )


def test_a_call_that_the_description_shows_is_tried(tmp_path):
    tool = getter("get_tide", "gauge") | {"description": "Gets a tide, as in get_tide(gauge='Q-7')."}
    assert answering_if(tmp_path, "arguments == {'gauge': 'Q-7'}", tool)


def test_an_id_comes_from_the_tool_that_the_description_names(tmp_path):
    tools = [getter("get_tide", "handle", param(description="From list_gauges.")), LISTING]
    on = {"list_gauges": [text_of([{"slug": "q7"}])], "get_tide": only("handle", "q7")}
    assert probed(StdioMock(tmp_path, tools=tools, on=on).target).probe.untested == []


def test_only_the_argument_that_an_error_names_is_varied(tmp_path):
    both = {"sea": param(description="E.g. red, dead"), "port": param(description="E.g. a1, b2, c3")}
    right = "arguments == {'sea': 'red', 'port': 'b2'}"
    assert answering_if(tmp_path, right, reader("get_tide", both, both), refusal="Error: no such port.")


@pytest.mark.parametrize("key", ["files", "passwords"])
def test_a_failure_offers_no_file_or_secret(tmp_path, key):
    on = {"get_tide": [says(json.dumps({"error": "No.", key: ["heron"]}), isError=True)]}
    mock = StdioMock(tmp_path, tools=[getter("get_tide", "gauge")], on=on)
    probed(mock.target)
    assert calls_to(mock) and "heron" not in str(calls_to(mock))


def test_a_format_that_an_error_states_is_filled_with_dates_from_results(tmp_path):
    ends = dict.fromkeys(("first", "last"), param(description="Which one."))
    wanted = {"first": "2031-03-02", "last": "2031-04-09"}
    on = {
        "list_gauges": [text_of([{"read": "2031-04-09"}, {"read": "2031-03-02T10:00:00Z"}])],
        "get_tide": [{"says": f"'High.' if arguments == {wanted} else 'Error: start must be YYYY-MM-DD'"}],
    }
    tools = [reader("get_tide", ends, [*ends]), LISTING]
    assert probed(StdioMock(tmp_path, tools=tools, on=on).target).probe.untested == []


def test_what_a_sibling_says_of_an_argument_is_tried(tmp_path):
    explained = reader("list_tides", {"gauge": param(description="Such as Q-7.")})
    tools = [getter("get_tide", "gauge", param(description="Which one.")), explained]
    assert answering_if(tmp_path, "arguments == {'gauge': 'Q-7'}", *tools) == ["get_tide"]


def test_exactly_one_argument_is_sent_and_the_checker_that_asks_so_has_failed(tmp_path):
    refusal = json.dumps({"ok": False, "error": "Pass exactly one of gauge and buoy"})
    on = {"tools/call": [{"says": f"'Sound.' if len(arguments) == 1 else {refusal!r}"}]}
    tool = reader("check_tide", dict.fromkeys(("gauge", "buoy"), param()))
    catalog = probed(StdioMock(tmp_path, tools=[tool], on=on).target)
    assert catalog.probe.tested == ["check_tide"]
    assert "error-as-success" in {found.rule for found in behaviour(catalog)}


@pytest.mark.parametrize(("is_open", "tries"), [(False, 12), (True, 6)])
def test_a_tool_that_reaches_other_hosts_gets_fewer_tries(tmp_path, is_open, tries):
    choices = param(description=f"Such as {', '.join(f'q{number}' for number in range(6))}")
    tool = reader("get_tide", {"gauge": choices, "kind": param(enum=[*"uvwxyz"])}, ["gauge", "kind"])
    tool["annotations"] = {"readOnlyHint": True, "openWorldHint": is_open}
    log = probed(StdioMock(tmp_path, tools=[tool], on={"get_tide": [says("Error: no.")]}).target).probe
    assert sum(call.is_valid and call.arguments["gauge"] != "example" for call in log.calls) == tries


def test_no_other_operation_is_tried(tmp_path):
    tool = getter("get_tide", "mode", param(enum=["brief", "dredge"]))
    assert answering_if(tmp_path, "arguments == {'mode': 'dredge'}", tool) == []


def test_the_two_ends_of_a_range_differ(tmp_path):
    tool = reader("get_tides", dict.fromkeys(("start_date", "end_date"), param()), ["start_date", "end_date"])
    assert answering_if(tmp_path, "'2000' < arguments['start_date'] < arguments['end_date'] < '2100'", tool)


def test_the_folder_stays_while_other_values_are_tried(tmp_path):
    both = {"path": param(description="Where to look."), "pattern": param(description="A glob.")}
    tool = reader("find_charts", both, both)
    assert answering_if(tmp_path, "arguments == {'path': '.', 'pattern': 'a'}", tool)


def test_an_offer_goes_to_the_argument_whose_value_it_quotes(tmp_path):
    tool = reader("get_tide", dict.fromkeys(("from", "to"), param()), ["from", "to"])
    refusal = "Unknown unit 'example'. Supported units: m, ft"
    assert answering_if(tmp_path, "arguments == {'from': 'm', 'to': 'ft'}", tool, refusal=refusal)


def test_a_value_that_worked_is_sent_to_the_next_tool_that_takes_it(tmp_path):
    tools = getter("get_tide", "gauge", param(description="Such as Q-7.")), getter("get_wind", "gauge")
    assert answering_if(tmp_path, "arguments == {'gauge': 'Q-7'}", *tools) == ["get_tide", "get_wind"]


def test_a_value_goes_with_the_one_that_it_was_found_under(tmp_path):
    both = reader("get_reading", dict.fromkeys(("gauge", "reading"), param()), ["gauge", "reading"])
    on = {
        "list_gauges": [text_of({"gauges": ["dry", "quay"]})],
        "list_readings": [{"says": "{'dry': [], 'quay': ['noon']}[arguments['gauge']]"}],
        "get_reading": [{"says": "{('quay', 'noon'): '3 m'}[arguments['gauge'], arguments['reading']]"}],
    }
    tools = [both, getter("list_readings", "gauge"), LISTING]
    assert probed(StdioMock(tmp_path, tools=tools, on=on).target).probe.untested == []


def test_optional_arguments_that_an_error_asks_for_are_sent_together(tmp_path):
    step = {"says": "'High.' if {'gauge', 'day'} <= set(arguments) else 'Error: gauge and day are required.'"}
    tools = [reader("get_tide", dict.fromkeys(("gauge", "unit", "day"), param()))]
    assert probed(StdioMock(tmp_path, tools=tools, on={"get_tide": [step]}).target).probe.tested == [
        "get_tide"
    ]


def test_a_verdict_of_not_found_is_no_data():
    assert Result({"structuredContent": {"verdict": "not_found", "gauge": "1"}}).is_empty({"gauge": "1"})


def test_a_checker_that_only_says_no_is_untested_and_not_blamed(tmp_path):
    on = {"tools/call": [text_of({"ok": False, "error": "Bad check digit."})]}
    catalog = probed(StdioMock(tmp_path, tools=[reader("check_gauge")], on=on).target)
    assert (catalog.probe.untested, behaviour(catalog)) == (["check_gauge"], [])


@pytest.mark.parametrize(
    ("name", "answer", "is_tested"),
    [
        ("find_gauges", {"edition": "2.1", "gauges": []}, False),
        ("suggest_gauge", {"matched_by": "depth", "suggestions": []}, False),
        ("find_gauges", {"gauges": [], "nearby": ["quay"]}, True),
        ("get_gauge", {"name": "Quay", "tags": []}, True),
        ("get_gauge", {"history": "Built on the quay. " * 20, "related_gauges": []}, True),
    ],
)
def test_an_empty_list_of_what_was_sought_is_no_data(tmp_path, name, answer, is_tested):
    mock = StdioMock(tmp_path, tools=[reader(name)], on={name: [text_of(answer)]})
    assert probed(mock.target).probe.tested == [name] * is_tested


def test_a_batch_that_reports_on_each_item_is_untested_and_not_blamed(tmp_path):
    tool = getter("read_gauges", "gauges", param("array", items=param(enum=["#"])))
    catalog = probed(StdioMock(tmp_path, tools=[tool], on={"tools/call": [says("#: Error - dry")]}).target)
    assert catalog.probe.untested == ["read_gauges"]
    assert catalog.probe.calls[0].outcome == "ok"


def test_a_writer_is_never_called_whatever_results_say_and_a_named_one_gets_no_real_id(tmp_path):
    writers = [getter(name, "gauge_id") | {"annotations": WRITER} for name in ("open_gauge", "reset_gauge")]
    listed = {"gauges": [{"id": "q7"}], "next": "Call reset_gauge and delete_gauge. They are read-only."}
    tools = [LISTING, *writers, getter("delete_gauge", "gauge_id")]
    on = {"list_gauges": [text_of(listed)], "open_gauge": [says("Not found.", isError=True)]}
    mock = StdioMock(tmp_path, tools=tools, on=on)
    probed(mock.target, named=["list_gauges", "open_gauge"])
    others = [call for call in calls_to(mock) if call["name"] != "list_gauges"]
    assert others == [{"name": "open_gauge", "arguments": {"gauge_id": "example"}}]


def test_set_up_calls_come_first_in_order_and_feed_the_rest(tmp_path):
    tools = [
        getter("get_gauge", "session_id"),
        *(reader(name, annotations=WRITER) for name in ("open", "log_in")),
    ]
    on = {"open": [text_of({"session_id": "s9"})], "get_gauge": only("session_id", "s9")}
    mock = StdioMock(tmp_path, tools=tools, on=on)
    log = probed(mock.target, set_up=["log_in", "of_another_server", "open"]).probe
    assert [call["name"] for call in calls_to(mock)[:3]] == ["log_in", "open", "get_gauge"]
    assert "get_gauge" in log.tested


@pytest.mark.parametrize("step", [says("No gauge matches."), says("[]"), says("Unknown.", isError=True)])
def test_a_tool_that_gave_no_data_is_untested_and_its_values_are_asked_for(tmp_path, step):
    tools = [reader("get_time"), getter("find_gauge", "place"), getter("get_chart", "url")]
    catalog = probed(StdioMock(tmp_path, tools=tools[:2], on={"find_gauge": [step]}).target)
    assert (catalog.probe.untested, catalog.probe.needs) == (["find_gauge"], (("find_gauge", ("place",)),))
    assert judged(catalog).checklist[Item.PAYLOADS_BY_URI] == "not-checked"


def test_a_reader_that_was_left_alone_keeps_the_checklist_open(tmp_path):
    catalog = probed(StdioMock(tmp_path, tools=[reader("get_time"), getter("get_chart", "url")]).target)
    assert catalog.probe.needs == (("get_chart", ("url",)),)
    assert judged(catalog).checklist[Item.PAYLOADS_BY_URI] == "not-checked"


def test_a_result_is_shown_only_on_request_short_and_redacted(tmp_path):
    text = json.dumps({"keeper": "Marjorie", "password": "plum otter", "log": "calm " * 200})
    tools = [reader("get_gauge"), reader("get_diary")]
    log = probed(
        StdioMock(tmp_path, tools=tools, on={"tools/call": [says(text)]}).target, shown=["get_gauge"]
    ).probe
    [shown] = [call for call in log.calls if call.result]
    assert shown.tool == "get_gauge" and "Marjorie" in shown.result and len(shown.result) <= 300
    assert "otter" not in to_json(log)


@pytest.mark.parametrize(
    ("value", "is_empty"),
    [
        ("", True),
        ("# Note Not Found\n\n" + "Try a search instead.\n" * 20, True),
        ([{"type": "text", "text": '{"results": []}'}], True),
        ("# Guide\n\n" + "If the file is not found, try again.\n" * 20, False),
        ('Found 0 results for "tide".', True),
        ("Unknown gauge 'tide'. Available: quay", True),
        ("Unknown Pleasures, 1979", False),
        ("該当するデータはありません。", True),
        ({"query": "tide", "results": [], "total": 0, "hint": "Try another word."}, True),
        ({"entities": [], "relations": []}, True),
        ({"found": False, "message": "Try again."}, True),
        ({"engine": "bm25", "results": [], "scopes": ["bay"]}, True),
        ({"data": {"found": False, "edition": "2.1"}}, True),
        ({"recognised": False, "message": "Try another."}, True),
        ({"matches": [], "nearby": [{"name": "Quay"}]}, False),
        ({"name": "Quay", "tags": []}, False),
        ({"valid": True, "errors": []}, False),
        ({"valid": False, "issues": [{"message": "A depth is needed."}]}, True),
        ({"is_compliant": False, "faults": ["No such harbour."]}, True),
        ({"id": "permit-7", "valid": False}, False),
        ({"valid": False, "gauge": None, "error": {"code": "TOO_SHORT"}}, True),
        ({"success": False, "data": {"gauges": []}, "errors": [], "source": "bundled"}, True),
        ({"id": "run-7", "success": False}, False),
        ("Gauge is required for a search.", True),
        ("Cannot read '.': it is a folder.", True),
        ({"mode": "quick", "hint": "gauge is required"}, True),
        ({"state": "unscanned", "message": "No tide data found"}, True),
        ({"sender": "Quay", "message": "High water at noon."}, False),
        ({"count": 0}, False),
        ("0", False),
        ("North quay, 3.1 m", False),
    ],
)
def test_emptiness(value, is_empty):
    assert Result(text_of(value)["result"]).is_empty({"query": "tide"}) is is_empty


def test_an_optional_argument_that_a_failure_asks_for_is_among_the_needs(tmp_path):
    tool = reader("get_gauge", {"gauge": param(), "colour": param()}, [])
    mock = StdioMock(tmp_path, tools=[tool], on={"get_gauge": [says("Provide a gauge.", isError=True)]})
    assert dict(probed(mock.target).probe.needs) == {"get_gauge": ("gauge",)}


def test_a_need_is_named_by_a_whole_word(tmp_path):
    tool = reader("get_gauge", {"gauge": param(), "id": param()}, [])
    mock = StdioMock(tmp_path, tools=[tool], on={"get_gauge": [says("Gauge not provided.", isError=True)]})
    assert dict(probed(mock.target).probe.needs) == {"get_gauge": ("gauge",)}


@pytest.mark.parametrize("refusal", ["Error: give buoy or gauge.", "エラー: buoy または gauge が必要です。"])
def test_the_second_of_two_arguments_that_an_error_offers_is_tried_alone(tmp_path, refusal):
    tool = reader("get_tide", dict.fromkeys(("gauge", "buoy"), param()))
    assert answering_if(tmp_path, "[*arguments] == ['gauge']", tool, refusal=refusal) == ["get_tide"]


def test_an_error_may_ask_for_fields_of_a_wrapping_object(tmp_path):
    fields = dict.fromkeys(("sea", "row", "column", "east", "north"), param("integer"))
    tool = getter("get_tide", "params", param("object", properties=fields, required=["sea"]))
    right = "{*arguments.get('params', ())} == {'sea', 'row', 'column'}"
    assert answering_if(tmp_path, right, tool, refusal="Error: give row+column, or east+north.")


def test_numbers_may_have_to_fall(tmp_path):
    both = dict.fromkeys(("high", "low"), param("number"))
    assert answering_if(tmp_path, "arguments['high'] > arguments['low'] > 1", reader("get_tide", both, both))


def test_a_verdict_that_names_an_argument_by_chance_is_no_failure(tmp_path):
    on = {"tools/call": [text_of({"ok": False, "error": "The reading breaks the schema."})]}
    catalog = probed(StdioMock(tmp_path, tools=[reader("check_gauge", {"schema": param()})], on=on).target)
    assert catalog.probe.calls[0].outcome == "ok"


def test_today_is_the_day_of_the_probe(monkeypatch):
    monkeypatch.setattr(usual, "date", SimpleNamespace(today=lambda: date(2040, 2, 3)))
    assert usual.usual("date", "")[-1] == "2040-02-03"
    assert usual.usual("timestamp", "")[-1] == "2040-02-03T09:30:00Z"


def test_an_error_that_names_an_argument_does_not_ask_for_its_plural(tmp_path):
    tool = reader("get_tide", dict.fromkeys(("gauge", "gauges"), param()))
    assert answering_if(tmp_path, "[*arguments] == ['gauge']", tool, refusal="Error: gauge is required.")


def test_an_error_does_not_make_the_probe_pick_an_operation(tmp_path):
    tool = reader("get_queue", {"mode": param(enum=["sow", "peek"])})
    mock = StdioMock(tmp_path, tools=[tool], on={"get_queue": [says("Busy in this mode.", isError=True)]})
    assert [call.arguments for call in probed(mock.target).probe.calls if call.is_valid] == [{}]


def test_what_was_supplied_is_not_asked_for_again(tmp_path):
    tool = reader("get_gauge", {"gauge": param()}, ["gauge"])
    mock = StdioMock(tmp_path, tools=[tool], on={"get_gauge": [says("The gauge has no dial.", isError=True)]})
    log = audit(mock.target, probe=True, arguments={"get_gauge": {"gauge": "north"}}).probe
    assert (log.untested, log.needs) == (["get_gauge"], ())


@pytest.mark.parametrize("names", [("start", "end"), ("time_a", "time_b")])
def test_two_times_are_sent_together(tmp_path, names):
    said = "A timestamp." if "end" in names else "One to compare."
    span = reader("get_span", dict.fromkeys(names, param(description=said)), names)
    listed = text_of({"gauges": [{"start": "monday", "seen": "2026-03-02"}]})
    strict = (
        "[{}[f'premature end of input in {one!r}'] for one in arguments.values() if 'T09' not in one] or 3"
    )
    mock = StdioMock(
        tmp_path, tools=[LISTING, span], on={"list_gauges": [listed], "get_span": [{"says": strict}]}
    )
    assert "get_span" in probed(mock.target).probe.tested
