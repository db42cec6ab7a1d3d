"""The default profile stays quiet on real servers, and on forms that their authors chose with reason."""

import pytest

from schema_auditor import audit
from schema_auditor.model.json_value import MISSING
from schema_auditor.rules.cases import param, tool
from tests.support.audits import findings_of
from tests.support.corpus import needs_corpus, server_names, server_tools

TEXT, WHOLE = {"type": "string"}, {"type": "integer"}


def record(**fields):
    return param("object", properties=fields)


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
            "param-untyped",
            tool({"rule": param("object", properties={"bound": param(MISSING)})}),
            tool({"bound": param(MISSING)}),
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
            "required-only-in-prose",
            tool({"payer": record(name=param(description="Required."))}),
            tool({"name": param(description="Required.")}),
        ),
        (
            "reader-marked-writing",
            tool(annotations={"readOnlyHint": False}),
            tool(annotations={"readOnlyHint": False, "destructiveHint": True}),
        ),
    ],
)
def test_a_defensible_form_is_only_noted(rule, mild, grave):
    assert [found.severity for found in findings_of([mild], rule) + findings_of([grave], rule)] == [
        "info",
        "warning",
    ]


def undescribed(name, schema, *, required, description="Gets one invoice with its lines."):
    subject = tool({name: schema}, {"required": [name] * required}, description=description)
    return [found.severity for found in findings_of(subject, "param-undescribed")]


@pytest.mark.parametrize(
    ("name", "schema"),
    [
        ("paid_invoice", TEXT),
        ("repo_path", TEXT),
        ("workspaceRoot", TEXT),
        ("question", TEXT),
        ("item_key", TEXT),
        ("indexUid", TEXT),
        ("urls", {"type": "array", "items": TEXT}),
        ("payerIds", {"type": "array", "items": TEXT}),
        ("limit", WHOLE | {"default": 10}),
        ("max_depth", WHOLE),
        ("contextLines", {"type": "number"}),
        ("archived", {"type": "boolean"}),
        ("weight_kg", {"type": "number"}),
    ],
)
def test_an_evident_name_needs_no_description(name, schema):
    assert undescribed(name, schema, required=True) == []


@pytest.mark.parametrize(("name", "schema"), [("author", TEXT), ("tag", TEXT), ("label", TEXT)])
def test_a_plain_word_is_a_doubt_even_where_required(name, schema):
    assert [undescribed(name, schema, required=required) for required in (False, True)] == [["info"]] * 2


@pytest.mark.parametrize(
    ("name", "schema"),
    [
        ("poll_interval", WHOLE),
        ("max_duration", WHOLE),
        ("period", TEXT),
        ("since", TEXT),
        ("invoice_type", TEXT),
    ],
)
def test_an_unknown_unit_syntax_or_choice_warns_even_where_optional(name, schema):
    assert undescribed(name, schema, required=False) == ["warning"]


@pytest.mark.parametrize(
    ("name", "schema"),
    [
        ("depth", WHOLE),
        ("model", TEXT),
        ("timeout", WHOLE | {"default": 60}),
        ("ocr_lang", TEXT | {"default": "eng"}),
    ],
)
def test_a_telling_default_or_a_seldom_needed_option_is_a_doubt(name, schema):
    assert undescribed(name, schema, required=False) == ["info"]


@pytest.mark.parametrize(
    ("name", "description"),
    [
        ("date", "Gets the invoices of one day, given as YYYY-MM-DD."),
        ("date", "指定日（YYYY-MM-DD）の請求書を取得します。"),
        ("action", "Handles an invoice.\nActions:\n- send: By mail.\n- print: On paper."),
        ("duration", "Gets the time billed. duration is in minutes."),
        ("duration", "請求時間を取得します。duration は分単位です。"),
        ("duration", "获取计费时间。duration 为分钟数。"),
        ("pattern", "Gets the invoices whose code matches a glob."),
    ],
)
def test_an_explanation_in_the_tools_description_is_enough(name, description):
    assert undescribed(name, TEXT, required=True, description=description) == []
    assert undescribed(name, TEXT, required=True) == ["warning"]


def test_a_deprecated_tool_is_left_alone_however_it_is_indented():
    assert undescribed("period", TEXT, required=True, description="\n    Deprecated: call get_bills.") == []


@pytest.mark.parametrize(
    ("rule", "schema"),
    [
        ("range-only-in-prose", param("integer", "At most 20.")),
        ("choices-only-in-prose", param(description="One of: paid, due.")),
    ],
)
def test_each_prose_fault_has_its_own_place_and_fix(rule, schema):
    findings = findings_of(tool(dict.fromkeys(("first", "second", "third"), schema)), rule)
    assert len(findings) == 3
    for found in findings:
        assert [edit["path"] for edit in found.fix.patch if edit["op"] == "add"] == [found.pointer]


def test_an_api_version_on_most_names_is_told_from_rival_versions():
    names = ("get_bill_v1", "get_payer_v1", "list_bills_v1", "list_bills_v2", "ping")
    findings = audit([tool(name=name) for name in names]).findings
    assert [(found.rule, found.tool) for found in findings if "version" in found.rule] == [
        ("name-has-api-version", "get_bill_v1"),
        ("name-has-api-version", "get_payer_v1"),
        ("name-versioned", "list_bills_v1"),
        ("name-versioned", "list_bills_v2"),
    ]


def test_removing_an_old_version_raises_the_score_even_as_versions_become_the_majority():
    names = ("get_bill_v2", "get_payer_v2", "get_quote_v2", "get_tax", "get_rate", "get_rate_old")
    tools = [
        tool(name=name, description=f"Gets the ledger's page {page}.") for page, name in enumerate(names)
    ]
    assert audit(tools[:-1]).score >= audit(tools).score


def test_a_models_docstring_describes_its_fields():
    def severity(docstring):
        model = {"type": "object", "description": docstring, "properties": {"period": TEXT}}
        subject = tool({"bill": {"$ref": "#/$defs/Bill"}}, {"$defs": {"Bill": model}})
        return [found.severity for found in findings_of(subject, "param-undescribed")]

    assert severity("A bill.\n\nAttributes:\n    period: A month, as 2027-01.") == []
    assert severity("A bill.") == ["warning"]
