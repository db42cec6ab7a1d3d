"""What the rules' own cases cannot show: revisions, root causes and the less common repairs."""

import jsonpatch
import pytest

from schema_auditor.analysis.schema.patterns import as_ecma
from schema_auditor.model.catalog import REVISIONS, Catalog, ServerInfo
from schema_auditor.model.review import Review
from schema_auditor.rules.cases import param, tool
from tests.support.audits import findings_of, judged

ERR, WARN, INFO = "error", "warning", "info"


@pytest.mark.parametrize(
    ("rule", "definition", "by_revision", "for_a_file"),
    [
        ("name-invalid", tool(name="get invoice"), [INFO, INFO, INFO, WARN, WARN], WARN),
        ("field-invalid", tool(title=None), [WARN, WARN, ERR, ERR, ERR], ERR),
        ("property-boolean", tool({"note": True}), [ERR, ERR, ERR, ERR, WARN], WARN),
        ("root-not-object", tool(outputSchema={"type": "array"}), [ERR, ERR, ERR, ERR, None], WARN),
        (
            "schema-invalid",
            tool({"span": param("array", items=[param()])}),
            [WARN, WARN, WARN, ERR, ERR],
            ERR,
        ),
        (
            "header-invalid",
            tool({"note": param() | {"x-mcp-header": ""}}),
            [WARN, WARN, WARN, WARN, ERR],
            ERR,
        ),
    ],
)
def test_severity_follows_the_negotiated_revision(rule, definition, by_revision, for_a_file):
    def severity(revision):
        findings = findings_of(Catalog([definition], ServerInfo(revision=revision)), rule, clients=())
        return findings[0].severity if findings else None

    assert [severity(revision) for revision in (*REVISIONS, None)] == [*by_revision, for_a_file]


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("string", {"type": "string"}),
        ({"type": "Integer[]"}, {"type": "array", "items": {"type": "integer"}}),
        ({"type": "string", "maxLength": "8"}, {"type": "string", "maxLength": 8}),
        ({"type": "string", "examples": "A1"}, {"type": "string", "examples": ["A1"]}),
        ({"type": "object", "properties": []}, {"type": "object", "properties": {}}),
        ({"type": "number", "exclusiveMaximum": False}, {"type": "number"}),
        (
            {"type": "array", "items": [param(), param("integer")]},
            {
                "type": "array",
                "prefixItems": [param(), param("integer")],
                "items": {"anyOf": [param(), param("integer")]},
            },
        ),
    ],
)
def test_invalid_keyword_is_repaired_as_meant(broken, mended):
    (found,) = findings_of(tool({"code": broken}), "schema-invalid")
    assert jsonpatch.apply_patch(tool({"code": broken}), list(found.fix.patch)) == tool({"code": mended})


@pytest.mark.parametrize(
    ("definition", "cause"),
    [
        (tool({"payer": {"$ref": "#/$defs/Payer", "description": "Who pays."}}), "ref-unresolved"),
        (tool({"code": param(required=True)}), "schema-invalid"),
        (
            tool(
                tool({"code": param()}, {"required": ["code"], "additionalProperties": False})["inputSchema"]
            ),
            "schema-invalid",
        ),
    ],
)
def test_one_cause_is_one_finding(definition, cause):
    findings = [found for found in findings_of(definition) if found.clients]
    assert [found.rule for found in findings] == [cause]


def test_faults_in_an_unused_definition_are_one_finding_on_it():
    unused = {"$defs": {"Payer": param("object", properties={"name": param("str"), "age": param("int")})}}
    assert [found.pointer for found in findings_of(tool({}, unused), "schema-invalid")] == [
        "/inputSchema/$defs/Payer"
    ]


def test_respelling_a_pattern_keeps_the_escapes_that_matter():
    assert as_ecma(r"\A(?P<id>[a\-z\_]+)\-\.\\-\Z") == r"^(?<id>[a\-z_]+)-\.\\-$"


def test_pattern_too_complex_to_parse_is_skipped_and_not_passed():
    skipped = judged(tool({"code": param(pattern="a|" * 50_000)})).skipped
    assert "pattern-invalid" in [gap.rule for gap in skipped]


def test_a_search_for_a_nameless_tool_crashes_no_rule():
    tools = [tool(name=""), *(tool(name=f"get_{noun}") for noun in "abcdef")]
    catalog = Catalog(tools, review=Review(searches=(("tools[0]", "show a bill"),)))
    assert not [skipped for skipped in judged(catalog).skipped if skipped.crashed]
