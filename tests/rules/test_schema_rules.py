"""Severities and properties that the rules' own cases cannot state."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from schema_auditor.analysis.schema.keywords import KEYWORDS, TYPES
from schema_auditor.analysis.views import Server
from schema_auditor.engine.dispatch import run_rules
from schema_auditor.model.catalog import Catalog, Exposure
from schema_auditor.model.checklist import Item, Status
from schema_auditor.model.options import Context
from schema_auditor.rules.cases import param, tool
from schema_auditor.rules.declare import all_rules
from tests.support.audits import findings_of, judged

TEXT = {"type": "string"}
REVERSED = param("integer", minimum=2, maximum=1)
MISTYPED = param("integer", enum=["1", "2"])
FLAGS = {"force": param("boolean"), "safe": param("boolean")}


def holding(**properties):
    return param("object", properties=properties)


DEEP = holding(address=holding(city=TEXT))
PAYER = {"required": ["payer"]}
MANY = {f"option_{number}": TEXT for number in range(25)}


def is_ours(rule):
    return all_rules()[rule].category in ("schema", "cost")


@pytest.mark.parametrize(
    ("rule", "subject", "severity"),
    [
        ("schema-unsatisfiable", tool({"copies": REVERSED}), "error"),
        ("schema-unsatisfiable", tool({"copies": {"anyOf": [REVERSED, TEXT]}}), "warning"),
        ("enum-member-invalid", tool({"copies": MISTYPED}, {"required": ["copies"]}), "error"),
        ("enum-member-invalid", tool({"copies": MISTYPED}), "warning"),
        ("param-undescribed", tool({"threshold": {"type": "number"}}), "warning"),
        ("param-undescribed", tool({"params": {"properties": {"period": TEXT}}}), "warning"),
        ("param-undescribed", tool({"period": TEXT}, description="Gets totals for one `period`."), None),
        ("param-undescribed", tool({"project_id": TEXT, "timeout_ms": {"type": "integer"}}), None),
        ("param-undescribed", tool({"sheet": TEXT}, {"required": ["sheet"]}, name="copy_worksheet"), None),
        (
            "param-undescribed",
            tool({"sheet": TEXT}, {"required": ["sheet"]}, description="Reads a sheet."),
            None,
        ),
        ("param-undescribed", tool({"width": {"type": "integer", "default": 800}}), "info"),
        ("param-undescribed", tool({"level": {"type": "number", "minimum": 0, "maximum": 100}}), None),
        (
            "values-unstated",
            tool({"mode": TEXT}, description="Prints.\nArgs:\n  mode: The print mode\n  tray: By mode (1-3)"),
            None,
        ),
        (
            "values-unstated",
            tool({"mode": TEXT}, description="Prints.\nArgs:\n  mode: The print mode\n  tray: A slot (1-3)"),
            "warning",
        ),
        ("param-name-unclear", tool({"q": TEXT}), "info"),
        ("param-name-unclear", tool({"q": param()}), "info"),
        ("object-opaque", tool({"options": param("object", "Shipping options.")}), "warning"),
        ("object-opaque", tool({"options": param("object", "Key shipping options.")}), "warning"),
        (
            "object-opaque",
            tool({"options": param("object", "Options, if any, for all of the shipping, abroad.")}),
            "warning",
        ),
        ("object-opaque", tool({"options": param("object", "Shipping options: carrier, speed.")}), None),
        ("nesting-deep", tool({"payer": DEEP}, PAYER), "warning"),
        ("nesting-deep", tool({"payer": DEEP, **MANY}, PAYER), "warning"),
        ("nesting-deep", tool({"payer": holding(bank=holding(city=TEXT), **MANY)}, PAYER), "warning"),
        ("nesting-deep", tool({"payer": DEEP}), None),
        ("nesting-deep", tool({"payer": holding(bank=DEEP)}), "info"),
        ("nesting-deep", tool({"payer": {"properties": {"bank": DEEP}}}), "warning"),
        ("nesting-deep", tool({"payer": {"items": DEEP}}, PAYER), None),
        ("nesting-deep", tool({"payer": {"anyOf": [DEEP, TEXT]}}, PAYER), None),
        ("nesting-deep", tool({"payer": holding(AND=DEEP, OR=DEEP, total=DEEP)}, PAYER), None),
        ("booleans-compete", tool(FLAGS, name="delete_invoice"), "warning"),
        ("booleans-compete", tool(FLAGS), "warning"),
        ("booleans-compete", tool(dict.fromkeys(("force", "dry_run"), param("boolean"))), None),
        ("action-reads-and-destroys", tool({"action": param(enum=["list", "close"])}, name="tabs"), None),
        (
            "action-reads-and-destroys",
            tool({"action": param(enum=["list", "close_and_delete"])}, name="tabs"),
            "warning",
        ),
        (
            "action-reads-and-destroys",
            tool({"method": param(enum=["GET", "POST", "DELETE"])}, name="send"),
            None,
        ),
        ("json-in-string", tool({"fields": param(description='A JSON string, as {"due": 3}.')}), "info"),
        ("json-in-string", tool({"fields": param(description="A JSON string.")}), "info"),
        ("json-in-string", tool({"payer": param(description="A JSON string.")}, PAYER), "warning"),
        ("params-too-many", tool(MANY | {f"more_{number}": TEXT for number in range(9)}), "info"),
        ("range-only-in-prose", tool({"per_page": param("integer", "At most 100.")}), "info"),
        ("range-only-in-prose", tool({"radius": param("integer", "At most 100.")}), "info"),
        ("listing-unbounded", tool(name="list_orders"), "warning"),
        ("listing-unbounded", tool(name="list_shipments"), "info"),
        ("listing-unbounded", tool(name="get_server_logs"), "warning"),
        ("search-unbounded", tool({"query": TEXT}, name="search_orders"), "info"),
        ("listing-unbounded", tool({"sql": TEXT}, description="Runs SQL. Long results are truncated."), None),
        ("paging-missing", tool({"limit": param("integer")}, name="get_all_axioms"), "info"),
        ("paging-missing", tool({"limit": param("integer")}, name="get_all_orders"), "warning"),
        (
            "object-opaque",
            tool({"payer": param("array", "As {name}.", items={"type": "object"})}, PAYER),
            "warning",
        ),
        (
            "optional-but-required",
            tool({"payer": TEXT}, PAYER, description="Gets bills by day and optionally payer."),
            "warning",
        ),
        (
            "optional-but-required",
            tool({"payer": holding() | {"additionalProperties": False}}, PAYER),
            "warning",
        ),
        ("type-contradicted", tool({"lines": param(description="A JSON array of lines.")}), None),
        ("unit-unstated", tool({"timeout": param("number", "Tempo da requisição em milissegundos")}), None),
        ("unit-unstated", tool({"index": param("integer")}, {"required": ["index"]}), "info"),
        ("values-unstated", tool({"to": param(description="Target unit")}), "warning"),
        ("values-unstated", tool({"end_date": param(description="(Optional) The last day.")}), "warning"),
        ("values-unstated", tool({"currency": param(default="eur")}), None),
        ("values-unstated", tool({"waitUntil": param()}), None),
        ("values-unstated", tool({"mode": param()}, description="Prints it. Modes: draft, final."), None),
        ("param-names-mixed", [tool({"limit": TEXT, "max_results": TEXT}), tool({"limit": TEXT})], None),
        ("listing-unbounded", tool({"payer": TEXT}, PAYER, name="list_notes"), "info"),
    ],
)
def test_severity_follows_the_harm(rule, subject, severity):
    assert [found.severity for found in findings_of(subject, rule)] == [severity] * bool(severity)


def test_each_undescribed_parameter_is_its_own_finding():
    findings = findings_of(tool({"period": TEXT, "since": TEXT}), "param-undescribed")
    assert [found.pointer.split("/")[3] for found in findings] == ["period", "since"]


def test_a_required_default_that_picks_the_operation_gets_no_patch():
    def fix(name):
        return findings_of(tool({name: param(default="x")}, {"required": [name]}), "defaulted-but-required")[
            0
        ].fix

    assert fix("currency") and not fix("operation")


@pytest.mark.parametrize(
    ("rule", "keyword", "value", "below"),
    [
        ("default-invalid", "default", "hidden", ""),
        ("example-invalid", "examples", ["hidden"], "/0"),
        ("enum-member-invalid", "enum", ["hidden"], "/0"),
    ],
)
def test_a_hidden_secret_is_not_also_an_invalid_value(rule, keyword, value, below):
    tools = [tool({"code": param(minLength=20, **{keyword: value})})]
    place = Exposure(0, f"/inputSchema/properties/code/{keyword}{below}")
    assert findings_of(tools, rule)
    assert not findings_of(Catalog(tools, exposed=(place,)), rule)


def test_a_path_with_no_stated_base_is_a_doubt():
    def doubts(text):
        subject = tool({"path": param(description=text)}, {"required": ["path"]})
        return [found.rule for found in findings_of(subject) if found.confidence == "low"]

    assert doubts("File or directory to read from.") == ["input-unconstrained"]
    assert doubts("Path relative to the recipe folder.") == []


def test_a_leaked_context_is_one_finding_with_nothing_inside_it():
    context = {
        "type": "object",
        "description": "Gives access to MCP.",
        "properties": {"a": {"type": "object"}},
    }
    subject = tool({"ctx": {"$ref": "#/$defs/Context"}}, {"$defs": {"Context": context}})
    found = {found.rule for found in findings_of(subject, profile="strict") if is_ours(found.rule)}
    assert found == {"framework-argument-leaked", "object-open"}


def test_a_shared_definition_is_reported_once_with_its_uses():
    reference = {"$ref": "#/$defs/Copies"}
    subject = tool({"least": reference, "most": reference}, {"$defs": {"Copies": REVERSED}})
    (finding,) = findings_of(subject, "schema-unsatisfiable")
    assert finding.related == ("/inputSchema/properties/least", "/inputSchema/properties/most")


def test_the_checklist_takes_flat_schemas_literally():
    nested = tool({"payer": holding(name=param())})
    records = tool({"payers": param("array", items=holding(name=param()))})
    assert judged(nested).checklist[Item.FLAT_SCHEMAS] is Status.FAIL
    assert judged(records).checklist[Item.FLAT_SCHEMAS] is Status.PASS


NAMES = st.sampled_from(["", "a", "limit", "ctx", "path", "action", "query", "force", "title", "a/b"])
LEAVES = st.sampled_from(
    [None, True, False, 0, 1, -1.5, 10**30, "", "#", "#/$defs/a", "#/properties/a", *sorted(TYPES)]
) | st.just("Optional. One of: get, delete. Max 5; default 2.")
KEYS = st.sampled_from([*sorted(KEYWORDS), "nullable", "example", "min"])
JUNK = st.recursive(
    LEAVES, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAMES, inner), max_leaves=4
)
SCHEMAS = st.recursive(
    st.fixed_dictionaries(
        {"type": st.sampled_from(sorted(TYPES))},
        optional=dict.fromkeys(("description", "default", "enum", "maximum", "minimum", "required"), JUNK),
    ),
    lambda inner: st.builds(
        dict.__or__,
        st.dictionaries(KEYS, JUNK, max_size=3),
        st.fixed_dictionaries(
            {"properties": st.dictionaries(NAMES, inner, max_size=3)},
            optional={
                "oneOf": st.lists(inner, max_size=2),
                "if": inner,
                "$defs": st.dictionaries(NAMES, inner),
            },
        ),
    ),
    max_leaves=6,
)


@given(SCHEMAS)
def test_no_schema_crashes_a_rule(schema):
    outcome = run_rules(Server(Catalog([tool(inputSchema=schema, name="orders_list")])), Context())
    assert [gap for gap in outcome.skips if gap.crashed and is_ours(gap.rule)] == []
