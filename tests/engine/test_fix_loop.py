import copy

import jsonpatch
import pytest

from schema_auditor.analysis.views import Server, Tool
from schema_auditor.clients.declare import default_clients
from schema_auditor.engine import dispatch
from schema_auditor.engine.fix.loop import fix_tools
from schema_auditor.model.catalog import Catalog
from schema_auditor.model.finding import Fix, Issue
from schema_auditor.model.options import Ignore, Options
from schema_auditor.model.rule import Basis, Rule
from schema_auditor.model.severity import ERROR, WARNING
from schema_auditor.rules.cases import param, tool
from schema_auditor.rules.patch import add, move, remove, replace

PROPERTIES = "/inputSchema/properties"


def fixed(tools, unsafe=False, **options):
    originals = copy.deepcopy(tools)
    result = fix_tools(
        Server(Catalog(tools)), Options(**{"clients": default_clients()} | options), unsafe=unsafe
    )
    assert tools == originals
    for entry in result.fixed:
        for fix in entry.fixes:
            originals[entry.index] = jsonpatch.apply_patch(originals[entry.index], list(fix.patch))
    assert originals == result.tools
    saved = sum(fix.tokens_saved for entry in result.fixed for fix in entry.fixes)
    assert saved == result.tokens_before - result.tokens_after
    return result


@pytest.fixture
def library(monkeypatch):
    """Replaces the rules with checks of a Tool. One whose name starts with `error` raises errors."""

    def use(*checks):
        fields = {"on": Tool, "basis": Basis.LOGIC, "sources": [], "bad": [], "good": []}
        rules = [
            Rule(
                id=check.__name__,
                check=check,
                severity=ERROR if check.__name__.startswith("error") else WARNING,
                **fields,
            )
            for check in checks
        ]
        monkeypatch.setattr(
            dispatch, "_rules_on", lambda subject, part=None: rules if subject is Tool and part else []
        )
        monkeypatch.setattr(dispatch, "_node_rules", lambda *_: [])
        monkeypatch.setattr(dispatch, "_watched", lambda _: frozenset())

    return use


def issue(at, *patch):
    return Issue(at, "It is faulty.", hint="Fix it.", fix=Fix("Fix it", patch) if patch else None)


def untyped(subject, context):
    for each in subject.params:
        if not each.types:
            yield issue(each.pointer, add(each.at("type"), "string"))


def misnamed(subject, context):
    if subject.name != subject.name.lower():
        yield issue("/name", replace("/name", subject.name.lower()))


def test_safe_fixes_shrink_a_generated_schema_and_spare_a_parameter_named_title():
    generated = tool(
        {"title": param(title="Title")}, {"title": "get_invoiceArguments", "$defs": {"Old": param()}}
    )
    result = fixed([generated, "junk"])
    assert result.tools == [tool({"title": param()}), "junk"]
    assert all(fix.safe and fix.tokens_saved > 0 for fix in result.fixed[0].fixes)


def test_tool_that_is_too_deep_passes_through():
    schema = param(title="X")
    for _ in range(60):
        schema = {"properties": {"x": schema}}
    catalog = Catalog([tool({"x": schema}, name="get invoice")])
    assert fix_tools(Server(catalog), Options(clients=default_clients()), unsafe=True).tools == catalog.tools


def test_unsafe_fix_is_withheld_until_asked_for(library):
    def undescribed(subject, context):
        yield issue("/description")

    library(untyped, undescribed)
    tools = [tool({"listed": {"enum": ["a"]}, "free": {}})]
    careful = fixed(tools)
    assert (careful.withheld, careful.manual) == ({"untyped": 1}, {"undescribed": 1})
    bold = fixed(tools, unsafe=True)
    assert [fix.safe for fix in bold.fixed[0].fixes] == [True, False]
    assert not bold.withheld


def test_many_fixes_to_one_tool_settle(library):
    def repeated(subject, context):
        names = subject.arguments.get("required")
        for position in (at for at, name in enumerate(names) if names.index(name) < at):
            yield issue(f"/inputSchema/required/{position}", remove(f"/inputSchema/required/{position}"))

    library(untyped, repeated)
    properties = {f"p{number}": {"enum": ["a"]} for number in range(300)}
    result = fixed([tool(properties, {"required": ["p0", "p1"] * 50})], unsafe=True)
    assert result.tools[0]["inputSchema"]["required"] == ["p0", "p1"]
    assert all(schema["type"] == "string" for schema in result.tools[0]["inputSchema"]["properties"].values())


@pytest.mark.parametrize(
    "patch",
    [
        remove("/absent"),
        add("/title", "Cures nothing"),
        remove("/description"),
        move(f"{PROPERTIES}/a", f"{PROPERTIES}/b"),
    ],
    ids=["does not apply", "does not cure", "adds an error", "overwrites"],
)
def test_misbehaving_fix_is_dropped_and_the_others_are_kept(library, patch):
    def faulty(subject, context):
        if subject.description and "a" in subject.arguments.properties:
            yield issue("/description", patch)

    def error_undescribed(subject, context):
        if not subject.description:
            yield issue("/description")

    library(faulty, untyped, error_undescribed)
    result = fixed([tool({"a": param(), "b": param(), "c": {}})], unsafe=True)
    assert result.tools == [tool({"a": param(), "b": param(), "c": {"type": "string"}})]
    assert result.dropped == {"faulty": 1}


def test_fixes_that_undo_each_other_stop(library):
    def typed(subject, context):
        if subject.params[0].types:
            yield issue(f"{PROPERTIES}/x", remove(f"{PROPERTIES}/x/type"))

    library(untyped, typed)
    assert len(fixed([tool({"x": {}})], unsafe=True).fixed[0].fixes) == 1


def test_fixes_that_are_safe_only_apart_are_not_both_applied(library):
    def redundant(subject, context):
        node = subject.params[0].node
        yield from (issue(node.at(keyword), remove(node.at(keyword))) for keyword in node.schema)

    library(redundant)
    result = fixed([tool({"x": {"allOf": [{"type": "string"}], "type": "string"}})])
    assert result.tools == [tool({"x": {"type": "string"}})]


def test_rename_never_collides(library):
    library(misnamed)
    result = fixed([tool(name=name) for name in ("Get", "get", "Put", "PUT")], unsafe=True)
    assert [each["name"] for each in result.tools] == ["Get", "get", "put", "PUT"]


def test_ignored_finding_stays_unfixed_after_a_rename(library):
    library(misnamed, untyped)
    result = fixed(
        [tool({"x": {}}, name="Get")], unsafe=True, ignores=(Ignore("Get", ("untyped",), "Any value."),)
    )
    assert result.tools == [tool({"x": {}}, name="get")]


def test_error_is_seen_even_where_the_audit_would_group_it_into_one_for_the_server():
    query = {"query": param(description="Words to search for.")}
    tools = [tool(query, {"required": ["query"]}, name=f"search_{noun}") for noun in "abcde"]
    assert fixed(tools, unsafe=True, profile="strict").fixed
    result = fixed(tools, unsafe=True, profile="strict", clients=("anthropic-strict",))
    assert "minLength" not in str(result.tools)


def test_fix_that_makes_a_name_too_long_for_a_client_is_dropped(library):
    def short(subject, context):
        if len(subject.name) < 20:
            yield issue("/name", replace("/name", "get_" + "invoice_" * 10))

    library(short)
    assert fixed([tool()], unsafe=True).dropped == {"short": 1}
