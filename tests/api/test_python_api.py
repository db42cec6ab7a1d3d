import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import schema_auditor
from schema_auditor import Command, audit, fix
from schema_auditor.analysis.schema.keywords import KEYWORDS
from schema_auditor.analysis.views import Server
from schema_auditor.api.cache import JudgementCache, ViewCache
from schema_auditor.clients.declare import client_ids
from schema_auditor.engine.judge import judge
from schema_auditor.model.catalog import Catalog
from schema_auditor.model.codec import to_json
from schema_auditor.model.options import Budget, Options
from schema_auditor.render.agent.audit import audit_answer
from schema_auditor.render.agent.size import fits
from schema_auditor.rules.cases import param, tool
from tests.mocks.scripted import StdioMock
from tests.support.corpus import needs_corpus, server_names, server_tools
from tests.support.json_values import json_values

WORDS = [
    *sorted(KEYWORDS),
    "string",
    "object",
    "array",
    "integer",
    "null",
    "#",
    "#/$defs/a",
    "#/properties/a",
    "a",
]
FIELDS = ["name", "title", "description", "annotations", "inputSchema", "outputSchema", "icons", "_meta"]
ANY_JSON = json_values([*WORDS, *FIELDS, "readOnlyHint"])
ANY_TOOL = st.one_of(
    ANY_JSON,
    st.dictionaries(st.sampled_from(FIELDS), ANY_JSON).map(lambda fields: {**tool(), **fields}),
    st.dictionaries(st.sampled_from(WORDS), ANY_JSON, max_size=5).map(
        lambda schema: tool({"a": schema}, schema)
    ),
    st.dictionaries(st.sampled_from(WORDS), ANY_JSON, max_size=5).map(lambda schema: tool({"a": schema})),
)


def test_every_public_name_resolves():
    assert all(getattr(schema_auditor, name) for name in schema_auditor.__all__)


@pytest.mark.anyio
async def test_a_live_audit_works_inside_an_async_test(tmp_path):
    assert audit(Command(StdioMock(tmp_path).argv)).summary.tools == 1


@given(st.lists(ANY_TOOL, max_size=3), st.lists(ANY_TOOL, max_size=2))
def test_arbitrary_json_as_tools_crashes_no_rule_and_no_operation(tools, earlier):
    report = audit(
        {"server": {}, "tools": tools}, baseline={"tools": earlier}, clients=client_ids(), profile="strict"
    )
    assert report.crashed == []
    assert json.loads(to_json(report).encode())["summary"]["tools"] == len(tools)
    assert fits(audit_answer("0" * 32, report))
    assert len(fix(report, unsafe=True).tools) == len(tools)
    for client in ("claude-code", "codex", "vscode", "gemini-cli"):
        assert len(schema_auditor.preview(report, client)) == len(tools)


@needs_corpus
def test_the_whole_corpus_is_audited_with_no_rule_failure_and_short_summaries():
    names = server_names()
    assert len(names) == 441
    for name in names:
        for choices in ({}, {"profile": "strict", "clients": client_ids()}):
            report = audit({"tools": server_tools(name)}, **choices)
            answer = audit_answer("0" * 32, report)
            assert (name, report.crashed, "cut" in answer) == (name, [], False)
            assert fits(answer)


def test_the_view_cache_changes_no_result_and_stays_within_its_capacity():
    cache = ViewCache(capacity=6000)
    variants = [
        tool({"flag": param("boolean", default=default)}) for default in (True, 1, 1.0, "yes", False, 0)
    ]
    for options in (Options(), Options(budget=Budget(tool=5)), Options(server_name="x" * 120), Options()):
        for tools in (variants[:1], variants[1:2], variants, variants[::-1]):
            catalog = Catalog(tools)
            assert judge(cache.view(catalog, options), options) == judge(Server(catalog), options)
    first = cache.view(Catalog([tool()]), Options()).tools[0]
    assert cache.view(Catalog([tool()]), Options()).tools[0] is first
    for number in range(12):
        cache.view(Catalog([tool(name=str(number))]), Options())
    assert cache.view(Catalog([tool()]), Options()).tools[0] is not first


def test_editing_a_result_does_not_change_the_next_audit():
    first = audit([tool()])
    first.tools[0]["name"] = fix([tool()]).tools[0]["name"] = "a.b"
    assert audit([tool()]).findings == first.findings
    assert fix([tool()]).tools == [tool()]


def test_each_parameter_is_fixed_or_new_on_its_own():
    def undescribed(*names):
        described = {name: param() for name in ("alpha", "gamma", "omega")}
        return [tool(described | {name: {"type": "string"} for name in names})]

    def fixed_and_new(before, after):
        comparison = audit(undescribed(*after), baseline=undescribed(*before)).comparison
        rules = ([found.rule for found in listed] for listed in (comparison.fixed, comparison.new))
        return tuple(listed.count("param-undescribed") for listed in rules)

    assert fixed_and_new(["alpha", "gamma"], ["alpha"]) == (1, 0)
    assert fixed_and_new(["alpha", "gamma"], []) == (2, 0)
    assert fixed_and_new(["alpha", "gamma"], ["alpha", "gamma", "omega"]) == (0, 1)


def test_a_baseline_that_was_just_audited_compares_as_one_that_was_not(monkeypatch):
    old, new = [tool(description="TODO"), tool(name="a.b")], [tool({"q": {}}), tool(name="a.b")]
    for earlier in ({}, {"profile": "strict"}, {"clients": client_ids()}):
        audit(old, **earlier)
        kept = audit(new, baseline=old)
        with monkeypatch.context() as patch:
            patch.setattr(JudgementCache, "find", lambda *_: None)
            assert kept == audit(new, baseline=old)
    assert kept.comparison.fixed
    assert kept.comparison.new
