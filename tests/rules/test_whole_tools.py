"""The rules on names, descriptions and hints: each fault beside the sound form that is nearest to it."""

import json

import pytest

from schema_auditor.rules.cases import param, tool
from tests.support.audits import findings_of
from tests.support.corpus import DATA, needs_corpus


def worded(name, description, **fields):
    return tool({"code": param()}, name=name, description=description, **fields)


def severities(subject, rule):
    return [found.severity for found in findings_of(subject, rule)]


@pytest.mark.parametrize(
    ("rule", "sound", "faulty"),
    [
        (
            "description-uninformative",
            worded("get_invoice_lines", "Gets the lines of an invoice."),
            worded("get_invoice_lines", "Get invoice lines."),
        ),
        (
            "description-uninformative",
            worded("get_customer_address", "顧客の住所を取得します。"),
            worded("get_customer_address", "顧客の住所を取得"),
        ),
        ("name-generic", tool(name="query"), tool(name="run")),
        ("name-generic", tool(name="item_delete"), tool(name="delete_data")),
        (
            "unknown-param-mentioned",
            tool(description="Gets the totals.\nArgs:\n  ctx: For logging."),
            tool(description="Gets the totals.\nArgs:\n  year: Four digits."),
        ),
    ],
)
def test_a_self_evident_form_is_silent(rule, sound, faulty):
    assert (severities(sound, rule), severities(faulty, rule)) == ([], ["warning"])


def test_padding_does_not_excuse_praise():
    subject = tool(description="Gets a state-of-the-art forecast. " + "Each line has a net total. " * 30)
    assert severities(subject, "description-marketing") == ["warning"]


@pytest.mark.parametrize(
    ("rule", "name", "description"),
    [
        ("name-meaningless", "sqrt", "Finds the square root of a number."),
        ("name-meaningless", "lcm", "最小公倍数を計算します。"),
        ("name-without-verb", "align_shapes", "Align shapes along an edge."),
        ("name-without-verb", "group_shapes", "Group several shapes."),
        ("name-without-verb", "distribute_shapes", "Spaces them evenly."),
        ("name-without-verb", "canonicalize_url", "Gives the plain form."),
        ("purpose-unclear", "now", "Current moment, with weekday, quarter, fiscal year and zone."),
    ],
)
def test_a_word_that_the_lists_lack_is_no_fault(rule, name, description):
    assert severities(worded(name, description), rule) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Filters by start_date.", []),
        ("Pages with start_index.", []),
        ("Use start_job first.", ["warning"]),
        ("Use list_jobs, or list_all_jobs for old ones.", ["warning"]),
    ],
)
def test_a_field_is_not_taken_for_a_missing_tool(text, expected):
    others = [worded("start_billing", "Bills the open jobs."), worded("list_jobs", "Lists open jobs.")]
    in_tool = worded("get_job", f"Gets a job with its steps. {text}")
    in_param = tool({"code": param(description=text)})
    for subject in (in_tool, in_param):
        assert severities([subject, *others], "unknown-tool-mentioned") == expected


@pytest.mark.parametrize(("other", "expected"), [("due_date", []), ("dueDate", []), ("paid_on", ["warning"])])
def test_a_parameter_may_only_speak_of_declared_ones(other, expected):
    subject = tool({"due_date": param(), "code": param(description=f"Cannot be combined with {other}.")})
    assert severities(subject, "unknown-param-mentioned") == expected


@pytest.mark.parametrize(
    ("subject", "warns"),
    [
        (worded("research_topic", "Researches a topic and writes a cited report."), False),
        (worded("deep_dive", "Reads the sources. Writes a short summary."), False),
        (worded("research_topic", "Researches a topic and writes a report to disk."), True),
        (worded("create_report", "Creates a report of one month."), True),
        (tool({"file": param(description="Where to save the PDF.")}), True),
        (tool({"output_path": param()}), True),
        (tool({"file": param(description="The PDF to read.")}), False),
        (tool({"output_dir": param(description="The build folder to inspect.")}), False),
    ],
)
def test_a_reader_may_write_its_answer_but_not_a_file(subject, warns):
    assert ("warning" in severities(subject, "writer-marked-read-only")) == warns


@pytest.mark.parametrize(
    ("description", "expected"),
    [("Deletes a note for good.", ["info"]), ("Deletes a note for good, unlike archive_note.", [])],
)
def test_a_deleter_names_its_recoverable_sibling(description, expected):
    tools = [worded("mail_delete_note", description), worded("mail_archive_note", "Hides a note from lists.")]
    assert severities(tools, "tools-confusable") == severities(tools[::-1], "tools-confusable") == expected


@needs_corpus
def test_a_search_beside_a_like_research_tool_is_a_doubt():
    report = json.loads((DATA / "bug-reports-2" / "107-overlapping-tools.json").read_bytes())
    broken, repaired = (
        findings_of(report[key]["tools"], "tools-confusable") for key in ("broken", "repaired")
    )
    assert ([found.confidence for found in broken], repaired) == (["low"], [])


@pytest.mark.parametrize(("name", "required", "expected"), [("lookup", ["id"], []), ("list", [], ["info"])])
def test_a_search_is_no_firm_rival_to_a_tool_without_a_query(name, required, expected):
    other = tool({"id": param()}, {"required": required}, name=f"{name}_payers", description="Gives payers.")
    finder = tool({"query": param()}, name="search_payers", description="Finds payers by name.")
    assert severities([other, finder], "tools-confusable") == expected
