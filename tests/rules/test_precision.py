"""The default profile stays quiet on real servers, and on forms that their authors chose with reason."""

import pytest

from schema_auditor.model.json_value import MISSING
from schema_auditor.rules.cases import param, tool
from tests.support.audits import findings_of
from tests.support.corpus import needs_corpus, server_names, server_tools

FLAG = param("boolean")
PAGE = param("object", properties={"margins": param("object", properties={"top": param("number")})})


@needs_corpus
def test_at_most_one_rule_warns_per_tool_on_average():
    tools = warned = 0
    for name in server_names("wire"):
        listed = server_tools(name)
        tools += len(listed)
        warnings = [found for found in findings_of(listed) if found.severity == "warning"]
        warned += len({(found.index, found.rule) for found in warnings})
    assert 0 < warned <= tools


@pytest.mark.parametrize(
    ("rule", "mild", "grave"),
    [
        (
            "nesting-deep",
            tool({"code": param(), "page": PAGE}, {"required": ["page"]}),
            tool({"page": PAGE}),
        ),
        (
            "defaulted-but-required",
            tool({"namespace": param(default="main")}, {"required": ["namespace"]}, annotations=MISSING),
            tool({"namespace": param(default="main")}, {"required": ["namespace"]}),
        ),
        (
            "description-uninformative",
            tool({"code": param()}, name="get_invoice_lines", description="Gets the lines of an invoice."),
            tool({"code": param()}, name="get_invoice_lines", description="Get invoice lines."),
        ),
        ("param-undescribed", tool({"paid_invoice": {"type": "string"}}), tool({"paid": {"type": "string"}})),
        ("param-undescribed", tool({"max_depth": {"type": "integer"}}), tool({"depth": {"type": "integer"}})),
        (
            "param-name-unclear",
            tool({"q": {"type": "string"}}, name="search_invoices"),
            tool({"q": {"type": "string"}}),
        ),
        (
            "writer-marked-read-only",
            tool(name="disconnect_ledger", description="Closes the connection."),
            tool(name="delete_ledger", description="Deletes the ledger."),
        ),
        (
            "tool-over-budget",
            tool({f"option_{number}": param() for number in range(90)}),
            tool(description="Gets an invoice, with each of its lines. " * 200),
        ),
        (
            "json-in-string",
            tool({"fields": param(description='A JSON string of fields, such as {"due": 3}.')}),
            tool({"fields": param(description="A JSON string of fields.")}),
        ),
        (
            "nesting-deep",
            tool({"jobs": param("array", items=param("object", properties={"page": PAGE}))}),
            tool({"code": param(), "job": param("object", properties={"page": PAGE})}),
        ),
        (
            "nesting-deep",
            tool(dict.fromkeys("abcdefgh", FLAG) | {"job": param("object", properties={"page": PAGE})}),
            tool({"job": param("object", properties={"page": PAGE})}),
        ),
        (
            "param-undescribed",
            tool({"a": {"type": "number"}, "b": {"type": "number"}, "id": {"type": "string"}}),
            tool({"days": {"type": "number"}}),
        ),
        ("param-undescribed", tool({"repo_path": {"type": "string"}}), tool({"period": {"type": "string"}})),
        (
            "booleans-compete",
            tool({"force": FLAG, "dry_run": FLAG}, name="delete_invoice", annotations=MISSING),
            tool({"force": FLAG, "safe": FLAG}, name="delete_invoice", annotations=MISSING),
        ),
        (
            "action-reads-and-destroys",
            tool({"method": param(enum=["GET", "POST", "DELETE"])}, name="send_request"),
            tool({"method": param(enum=["get", "delete"])}, name="manage_invoices"),
        ),
        (
            "unknown-param-mentioned",
            tool(description="Gets the totals.\nArgs:\n  ctx: For logging."),
            tool(description="Gets the totals.\nArgs:\n  year: Four digits."),
        ),
        (
            "description-marketing",
            tool(description="Gets a state-of-the-art forecast. " + "Each line has a net total. " * 30),
            tool(description="Gets a state-of-the-art forecast."),
        ),
        (
            "name-without-verb",
            tool(name="invoice_pdf", description="Creates the PDF of one invoice."),
            tool(name="invoice_pdf", description="Deletes the PDF of one invoice."),
        ),
    ],
)
def test_a_defensible_form_is_only_noted(rule, mild, grave):
    assert [found.severity for found in findings_of([mild], rule) + findings_of([grave], rule)] == [
        "info",
        "warning",
    ]


@pytest.mark.parametrize(
    ("rule", "schema"),
    [
        ("range-only-in-prose", param("integer", "At most 20.")),
        ("choices-only-in-prose", param(description="One of: paid, due.")),
    ],
)
def test_prose_faults_are_gathered_per_tool(rule, schema):
    (finding,) = findings_of(tool(dict.fromkeys(("first", "second", "third"), schema)), rule)
    assert len(finding.covers) == sum(edit["op"] == "add" for edit in finding.fix.patch) == 3
