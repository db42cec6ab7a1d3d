"""What an agent is told by a probe, and what it can do with that."""

import pytest

from schema_auditor.rules.cases import param
from schema_auditor.sources.storage.reports import Store
from tests.mocks.scripted import StdioMock
from tests.support.auditor import auditor, rules_in
from tests.support.probes import calls_to, reader

pytestmark = pytest.mark.anyio

TOOLS = [
    reader("get_depth", {"gauge": param(description="Which one.")}, ["gauge"]),
    *(reader(name, annotations={"readOnlyHint": False}) for name in ("open_log", "sign_in", "wipe_log")),
]
DEPTH = {"says": "{'quay': {'depth': '310 cm'}, 'pier': {'depth': '2 m'}}[arguments['gauge']]"}


async def test_a_probe_asks_for_values_shows_results_and_lends_them_to_the_review(tmp_path):
    mock = StdioMock(tmp_path, tools=TOOLS, on={"get_depth": [DEPTH]})
    async with auditor("--allow-any-command", "--allow-call", "sign_in", "--allow-call", "open_log") as agent:
        audited = await agent.call("audit_server", command=list(mock.argv))
        assert "for the instructions" in audited["tokens"] and calls_to(mock) == []
        refusal = await agent.failure("probe_server", report_id=audited["report_id"], call=["wipe_log"])
        assert "--allow-call" in refusal

        blind = await agent.call("probe_server", report_id=audited["report_id"], call=["open_log"])
        assert [call["name"] for call in calls_to(mock)[:3]] == ["sign_in", "open_log", "get_depth"]
        assert "1 untested" in blind["coverage"] and "`needs`" in blind["next"]
        assert blind["probe"]["needs"] == ['"get_depth": "gauge"']

        given = {"get_depth": {"gauge": "quay"}}
        probed = await agent.call("probe_server", report_id=blind["report_id"], arguments=given)
        assert "310 cm" in probed["probe"]["calls"][0] and "untested" not in probed["coverage"]

        fault = {"tool": "get_depth", "question": "value-unclear", "problem": "The unit varies."}
        findings = [fault | {"quote": '\\"depth\\": \\"310 cm'}, fault | {"quote": "2 fathoms"}]
        review = await agent.call("review_tools", report_id=probed["report_id"], findings=findings)
        assert [text[:11] for text in review["refused"]] == ["findings[1]"]
        again = await agent.call("audit_server", baseline=probed["report_id"])
        assert "value-unclear" in rules_in(again)

        script = mock.folder / "script.json"
        script.write_text(script.read_text().replace("310 cm", "3.1 m"))
        fixed = await agent.call("probe_server", report_id=again["report_id"], arguments=given)
        assert "value-unclear" not in rules_in(fixed)
    assert "wipe_log" not in {call["name"] for call in calls_to(mock)}


async def test_a_probe_that_does_not_repeat_a_given_call_leaves_its_warning_open(tmp_path):
    says = {"says": "'Error: the gauge is offline.' if arguments['gauge'] == 'quay' else 'Depth: 2 m'"}
    mock = StdioMock(tmp_path, tools=TOOLS[:1], on={"get_depth": [says]})
    given = {"get_depth": {"gauge": "quay"}}
    async with auditor("--allow-any-command") as agent:
        audited = await agent.call("audit_server", command=list(mock.argv))
        warned = await agent.call("probe_server", report_id=audited["report_id"], arguments=given)
        assert "error-as-success" in rules_in(warned)

        without = await agent.call("probe_server", report_id=warned["report_id"])
        assert "error-as-success" not in str(without)
        assert 'The last probe warned of "get_depth"' in without["next"]
        report = Store().load(without["report_id"])
        assert "error-as-success" not in [found.rule for found in report.comparison.fixed]

        script = mock.folder / "script.json"
        script.write_text(script.read_text().replace("Error: the gauge is offline.", "Depth: 3 m"))
        fixed = await agent.call("probe_server", report_id=without["report_id"], arguments=given)
        assert "The last probe warned" not in fixed["next"]


@pytest.mark.parametrize(("flags", "calls"), [((), 0), (("--allow-call", "get_depth"), 1)])
async def test_a_tool_in_which_the_review_found_an_effect_is_left_to_the_user(tmp_path, flags, calls):
    mock = StdioMock(tmp_path, tools=TOOLS[:1], on={"get_depth": [DEPTH]})
    fault = {"tool": "get_depth", "question": "effect-unclear", "problem": "It also resets the gauge."}
    async with auditor("--allow-any-command", *flags) as agent:
        audited = await agent.call("audit_server", command=list(mock.argv))
        findings = [fault | {"quote": "Which one."}]
        review = await agent.call(
            "review_tools", report_id=audited["report_id"], findings=findings, reviewed=["get_depth"]
        )
        assert "probe_server" not in review["next"]
        again = await agent.call("audit_server", baseline=audited["report_id"])
        given = {"get_depth": {"gauge": "quay"}}
        probed = await agent.call("probe_server", report_id=again["report_id"], arguments=given)
    assert len(calls_to(mock)) == calls
    assert ("the review found an effect" in str(probed)) == (not calls)


@pytest.mark.parametrize(
    ("error", "is_set_up"),
    [
        ("Error: HARBOUR_KEY is not set.", False),
        ("Error: missing API key", False),
        ("Error: could not connect to the harbour", False),
        ("Error: [Errno -3] Temporary failure in name resolution", False),
        ("Error: failed to get gauge {gauge} at the quay: connection refused", False),
        ("Error: could not find the Tide Viewer executable", False),
        ("Error: ConnectionRefusedError", False),
        ("Error: INVALID_INPUT: gauge is required", True),
        ("Error: no gauge has that id", True),
        ("Error: gauge {gauge} is not installed.", True),
    ],
)
async def test_a_server_that_is_not_set_up_is_not_asked_for_other_arguments(tmp_path, error, is_set_up):
    tools = [TOOLS[0], TOOLS[0] | {"name": "get_height"}]
    mock = StdioMock(tmp_path, tools=tools, on={"tools/call": [{"says": f"{error!r}.format(**arguments)"}]})
    async with auditor("--allow-any-command") as agent:
        audited = await agent.call("audit_server", command=list(mock.argv))
        probed = await agent.call("probe_server", report_id=audited["report_id"])
    assert ("needs" in probed["probe"], "`needs`" in probed["next"]) == (is_set_up, is_set_up)
    assert ("`env`" in probed["next"]) != is_set_up
    assert probed["probe"].get("not_set_up") == (None if is_set_up else '"get_depth", "get_height"')
    assert len(probed["probe"]["calls"]) == 1 + is_set_up
