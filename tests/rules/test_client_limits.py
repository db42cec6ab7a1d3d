"""The limits that no bug report at hand reproduces, and how limits become findings and verdicts."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from schema_auditor import audit
from schema_auditor.advise.preview import preview
from schema_auditor.analysis.schema.keywords import KEYWORDS
from schema_auditor.analysis.views import Tool
from schema_auditor.clients.declare import all_clients
from schema_auditor.model.catalog import Catalog, ServerInfo
from schema_auditor.render.agent.audit import definition_answer
from schema_auditor.rules.cases import param, tool
from tests.support.audits import findings_of, judged

DRAFT_7 = {"$schema": "http://json-schema.org/draft-07/schema#"}
TUPLE = param("array", items=[param(), param("integer")])
PAYER = {"$ref": "#/$defs/Payer"}


def many(number):
    return [tool(name=f"get_invoice_{position}") for position in range(number)]


def nested(levels):
    return param("object", properties={"inner": nested(levels - 1)}) if levels > 1 else param()


def row(subject, client, **options):
    return next(found for found in judged(subject, **options).clients if found.client == client)


@pytest.mark.parametrize(
    ("client", "subject", "rule", "severity"),
    [
        ("anthropic", tool({}, {"allOf": [{"required": []}]}), "root-combinator", "error"),
        ("anthropic", tool({}, {"not": {"required": ["a"]}}), "root-combinator", None),
        ("anthropic", tool({"$top": param()}), "param-name-unportable", "error"),
        ("anthropic", tool({"a" * 65: param()}), "param-name-unportable", "error"),
        ("anthropic", tool({"payer.name": param()}), "param-name-unportable", None),
        ("anthropic", tool({"span": TUPLE}, DRAFT_7), "syntax-outdated", "error"),
        ("anthropic", tool({}, {"$defs": {"Unused": param("str")}}), "schema-invalid", "error"),
        ("anthropic", tool(name="a" * 128), "name-too-long", None),
        ("anthropic", tool(name="a" * 129), "name-invalid", "error"),
        ("anthropic-strict", tool({"a": param(pattern=r"\bINV")}), "pattern-unsupported", "error"),
        ("anthropic-strict", tool({"a": param(pattern="^a{1,5000}$")}), "pattern-unsupported", "warning"),
        ("anthropic-strict", tool({"a": param(format="uri")}), "format-unsupported", None),
        (
            "anthropic-strict",
            tool({"a": param("array", items={}, enum=[[1]])}),
            "construct-unsupported",
            "error",
        ),
        (
            "anthropic-strict",
            tool({"a": {"allOf": [PAYER, param()]}}, {"$defs": {"Payer": param()}}),
            "construct-unsupported",
            "error",
        ),
        (
            "anthropic-strict",
            tool({f"a{n}": param(["string", "null"]) for n in range(17)}),
            "request-too-large",
            "error",
        ),
        ("anthropic-strict", many(20), "request-too-large", None),
        ("claude-code", tool(description="x" * 4096), "text-too-long", None),
        ("claude-code", tool({"span": TUPLE}, DRAFT_7), "syntax-outdated", "warning"),
        ("claude-desktop", tool(name="a" * 65), "name-too-long", "error"),
        ("claude-directory", tool(name="a" * 65), "name-too-long", "error"),
        ("bedrock", tool(description=""), "description-empty", "error"),
        ("bedrock", tool(name="get.invoice"), "name-unportable", "error"),
        ("openai", tool({"a": param(pattern=r"^\p{L}+$")}), "pattern-unsupported", "error"),
        ("openai", tool(schema={"properties": []}), "schema-invalid", "error"),
        (
            "openai-strict",
            tool({"a": param("object", propertyNames=param())}),
            "keyword-unsupported",
            "warning",
        ),
        (
            "openai-strict",
            tool({"a": param("array", items={}, uniqueItems=True)}),
            "keyword-unsupported",
            "warning",
        ),
        ("openai-strict", tool({"a": nested(11)}), "strict-schema-too-large", "error"),
        ("openai-strict", tool({"a": nested(10)}), "strict-schema-too-large", None),
        (
            "openai-strict",
            tool({"a": param(enum=[f"{n:060}" for n in range(251)])}),
            "strict-schema-too-large",
            "error",
        ),
        ("codex", tool({"a": param(pattern="^a")}), "keyword-unsupported", "info"),
        ("codex", tool({"a": {"enum": [1, 2]}}), "construct-unsupported", "warning"),
        ("gemini", tool({"a": param(properties={"b": param()})}), "properties-on-non-object", "error"),
        ("gemini", tool({"a": {"properties": {"b": param()}}}), "param-untyped", "error"),
        ("gemini", tool({"user-agent": param()}), "param-name-unportable", "warning"),
        ("gemini", tool({"a": param()}, {"anyOf": [{"required": ["a"]}]}), "root-combinator", "error"),
        ("gemini", many(513), "request-too-large", "error"),
        ("gemini-cli", tool({"a": param(const="b")}), "keyword-unsupported", None),
        ("vscode", tool({"a": param("array", prefixItems=[param()])}), "array-without-items", "error"),
        ("vscode", tool({"a": param(["array", "null"])}), "array-without-items", None),
        ("vscode", tool({"a": PAYER}, {"$defs": {"Payer": param("array")}}), "array-without-items", None),
        ("vscode", tool({}, {"if": {"required": ["a"]}, "then": {}}), "root-combinator", "warning"),
        ("vscode", many(129), "request-too-large", "warning"),
        ("kimi", tool(name="3d_estimate_print"), "name-unportable", "error"),
        (
            "llama-cpp",
            tool({"a": param("object", properties={"b": param(maxLength=2000)})}),
            "max-length-too-large",
            "warning",
        ),
        ("llama-cpp", tool({"a": param("array", items=param(maxLength=1999))}), "max-length-too-large", None),
        ("windsurf", many(101), "request-too-large", "error"),
        ("windsurf", many(100), "request-too-large", None),
        ("bedrock", tool(name="get-tide-times"), "name-unportable", "warning"),
        ("gemini", tool({"a": param(anyOf=[param()])}), "construct-unsupported", "warning"),
        ("claude-code", tool({"unit": param(enum=["m²"])}), "value-normalised", "warning"),
        ("opencode", tool({"a": PAYER}, {"$defs": {"Payer": param()}}), "keyword-unsupported", "warning"),
        ("cursor", many(81), "request-too-large", "warning"),
    ],
)
def test_limit_has_the_severity_of_its_evidence(client, subject, rule, severity):
    findings = findings_of(subject, rule, clients=(client,))
    assert {found.severity for found in findings if client in found.clients} == {severity} - {None}


def test_every_client_has_dated_limits_with_sources():
    for limit in (limit for client in all_clients().values() for limit in client.limits):
        assert limit.evidence.source.startswith("https://")
        assert re.fullmatch(r"(202[5-7](-\d\d)?)?", limit.evidence.date)


def test_one_fault_is_one_finding_that_names_each_selected_client():
    definition = tool(name="billing.get_invoice")
    (found,) = [
        found
        for found in findings_of(definition, clients=("openai", "bedrock", "cursor"))
        if found.clients and found.pointer == "/name"
    ]
    assert found.clients == ("openai", "bedrock")
    assert (row(definition, "vscode").verdict, row(definition, "vscode").selected) == ("altered", False)


def test_guessed_server_name_is_said_and_gives_no_error():
    definition, server_name = tool(name="a" * 100), "b" * 30

    def finding(subject, **options):
        return findings_of(subject, "name-too-long", clients=("claude-code",), **options)[0]

    assert finding(definition, server_name=server_name).severity == "error"
    guessed = finding(Catalog([definition], ServerInfo(server_name)))
    assert guessed.severity == "warning" and "assuming" in guessed.message
    assert "mcp__my-server__" in finding(tool(name="a" * 115)).message


def test_a_verdict_says_how_we_know_and_where_it_comes_from():
    tools = [tool(), tool({"note": True}, name="get_receipt")]
    failing = row(tools, "gemini-cli")
    assert (failing.selected, failing.evidence, failing.verdict) == (False, "run", "request-fails")
    assert (failing.cause.rule, failing.cause.index) == ("property-boolean", 1)
    assert failing.cause.pointer == "/inputSchema/properties/note"
    evidence = [row(tools, client).evidence for client in ("claude-code", "anthropic", "claude-desktop")]
    assert evidence == ["run", "read", "reported"]


@pytest.mark.parametrize("definitions", [{}, {"Payer": param("object", properties={"parent": PAYER})}])
def test_what_only_the_api_refuses_fails_the_api_and_warns_of_the_client(definitions):
    definition = tool({"payer": PAYER}, {"$defs": definitions})
    assert row(definition, "gemini").verdict == "request-fails"
    client = row(definition, "gemini-cli")
    assert (client.verdict, client.evidence) == ("altered", "reported")
    findings = findings_of(definition, client.cause.rule, clients=("gemini-cli",))
    assert [found.severity != "info" for found in findings if "gemini-cli" in found.clients] == [True]


def test_an_answer_names_the_selected_clients_and_those_that_fail():
    answer = definition_answer(audit([tool({"note": True})], clients=["claude-code"]))
    assert answer["clients"] == {"works": ["claude-code"]}
    assert "gemini-cli" in answer["others_may_fail"]
    assert "pydantic-ai" not in str(answer)


def test_unconfirmed_failure_is_marked_in_the_matrix():
    verdict = row(tool({"note": param(["string", "null"])}), "cursor")
    assert (verdict.verdict, verdict.confirmed) == ("tools-dropped", False)


@pytest.mark.parametrize(
    ("closed", "severity"), [({}, "warning"), ({"additionalProperties": False}, "error")]
)
def test_undeclared_requirement_is_an_error_only_where_no_call_is_valid(closed, severity):
    (found,) = findings_of(tool({"payer": param()}, {"required": ["year"]} | closed), "required-not-declared")
    assert found.severity == severity


LEAVES = st.sampled_from(
    [None, True, False, 0, -1, 1.5, "", "#", "#/properties/a", "object", "array", "null", "a", "(", r"\p"]
)
JUNK = st.recursive(
    LEAVES,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["a", "nullable", "x-mcp-header", *sorted(KEYWORDS)]), inner, max_size=5
        )
    ),
)


@given(
    st.dictionaries(st.sampled_from(["type", "properties", "required", "anyOf", "allOf", "$ref"]), JUNK), JUNK
)
def test_junk_crashes_no_rule_and_no_preview(root, junk):
    definition = tool({"a": junk}, root, outputSchema=junk, icons=[junk], _meta=junk)
    assert not [skipped for skipped in judged(definition).skipped if skipped.crashed]
    for client in (known.id for known in all_clients().values() if known.preview):
        assert preview(Tool(definition), client, None).client == client


def test_a_default_is_claude_codes_concern_alone():
    definition, rule = tool({"copies": param("integer", default=1)}), "optional-with-default"
    assert not findings_of(definition, rule)
    assert not findings_of(definition, rule, profile="strict", clients=("anthropic", "codex"))
    assert findings_of(definition, rule, profile="strict", clients=("claude-code",))
    risks = preview(Tool(definition), "claude-code", None).risks
    assert [risk.pointer for risk in risks] == ["/inputSchema/properties/copies/default"]


@pytest.mark.parametrize(
    ("name", "said"), [("_get-invoice", "has a hyphen"), ("2026-invoice", 'starts with "2"')]
)
def test_an_unportable_name_is_told_its_own_fault(name, said):
    (found,) = findings_of(tool(name=name), "name-unportable", clients=("codex", "gemini"))
    assert said in found.message


@pytest.mark.parametrize("keyword", ["anyOf", "allOf"])
@pytest.mark.parametrize(("branches", "is_merged"), [(60, True), (70, False)])
def test_merging_a_root_combinator_never_loses_a_parameter(keyword, branches, is_merged):
    members = [{"properties": {f"code_{number}": param()}} for number in range(branches)]
    (found,) = findings_of(tool({}, {keyword: members}), "root-combinator")
    assert bool(found.fix) == is_merged
    assert not found.fix or len(found.fix.patch[-1]["value"]["properties"]) == branches


def test_a_reference_to_a_longer_name_does_not_block_a_rename():
    properties = {"$top": param(), "$topic": param(), "other": {"$ref": "#/properties/$topic"}}
    found = findings_of(tool(properties), "param-name-unportable")
    assert [bool(one.fix) for one in found] == [True, False]
