import json

import pytest

from schema_auditor.model.catalog import Catalog, ServerInfo
from schema_auditor.model.json_value import MISSING
from schema_auditor.rules.cases import hinted, param, tool
from tests.support.audits import findings_of
from tests.support.corpus import DATA, needs_corpus, server_tools

UNHINTED = [
    tool(name=name, annotations={"title": name}) for name in ("get_invoice", "get_order", "get_refund")
]


def on_hints(subject, **options):
    return [
        finding for finding in findings_of(subject, **options) if finding.pointer.startswith("/annotations")
    ]


@pytest.mark.parametrize("profile", ["default", "strict"])
def test_a_server_without_hints_gets_one_finding(profile):
    assert [(found.rule, found.tool) for found in on_hints(UNHINTED, profile=profile)] == [
        ("annotations-absent", None)
    ]


def test_a_revision_without_annotations_is_given_another_way():
    [finding] = on_hints(Catalog(UNHINTED[:1], ServerInfo(revision="2024-11-05")))
    assert "say in each description" in finding.hint


@pytest.mark.parametrize("hints", [MISSING, {"idempotentHint": True}, {"readOnlyHint": True}])
def test_only_the_next_missing_hint_is_reported_on_a_reader(hints):
    assert len(on_hints(tool(annotations=hints))) == 1


@needs_corpus
def test_notion_search_is_wrongly_destructive():
    findings = findings_of(server_tools("notion"), "reader-marked-writing")
    assert [(found.tool, found.pointer) for found in findings] == [
        ("API-post-search", "/annotations/destructiveHint")
    ]


@needs_corpus
@pytest.mark.parametrize("hints", [{}, {"readOnlyHint": False}, {"destructiveHint": True}])
@pytest.mark.parametrize(
    ("server", "name"), [("git", "git_reset"), ("git", "git_commit"), ("playwright", "browser_evaluate")]
)
def test_a_writer_is_never_offered_read_only(server, name, hints):
    [original] = [found for found in server_tools(server) if found["name"] == name]
    findings = on_hints(original | {"annotations": hints}, profile="strict")
    assert findings
    assert not [found for found in findings if found.fix and "readOnlyHint to true" in found.fix.title]


@needs_corpus
@pytest.mark.parametrize("name", ["write-marked-read-only", "read-without-hint"])
def test_reported_hint_faults_give_one_warning_that_the_repair_clears(name):
    [file] = (DATA / "bug-reports").glob(f"*-{name}.json")
    report = json.loads(file.read_bytes())
    broken = on_hints(report["broken"]["tools"])
    assert [(found.severity, found.pointer) for found in broken] == [("warning", report["pointer"])]
    assert on_hints(report["repaired"]["tools"]) == []


def says_it_writes(later_sentences):
    subject = tool(name="list_hives", description=f"Lists the apiary's hives. {later_sentences}")
    return bool(findings_of(subject, "writer-marked-read-only"))


@pytest.mark.parametrize(
    "text",
    [
        "Tags enable a keeper to group them.",
        "Blocks default to 25 a page.",
        "Records with no queen are left out.",
        "Only moves which are pending are shown.",
        "UPDATES search returns the latest visits.",
        "updates_since: A date.",
        "| `tags` | Any of them. |",
        "Use blocks_limit to page.",
        "Stops after 100 hives.",
        "To change them, use `put_hives`. It replaces the whole set.",
        "group_by takes a field. This creates one list for each value.",
    ],
)
def test_a_noun_or_another_subject_does_not_make_a_reader_a_writer(text):
    assert not says_it_writes(text)


@pytest.mark.parametrize(
    "text",
    [
        "Records the query in the history.",
        "Records queries for audit.",
        "Marks each hive as seen.",
        "Updates the time at which they were last seen.",
        "Deletes expired ones.",
        "It also clears the inbox.",
        "Use this before a visit. It marks them as seen.",
        "Takes a `site`. This tool saves a copy.",
        "Takes the `site_id` of an apiary. It deletes them afterwards.",
        "⚠️ Deletes the draft afterwards.",
        "DELETES the draft afterwards.",
        "Creates/updates the ledger entry.",
        "Updates status when a visit is overdue.",
    ],
)
def test_a_later_sentence_can_still_disclose_a_write(text):
    assert says_it_writes(text)


@pytest.mark.parametrize(
    "arguments",
    [{"output_dir": param()}, {"file_path": param(description="Where to save the body.")}],
)
def test_a_tool_that_takes_a_path_to_write_to_is_never_offered_read_only(arguments):
    def offered(properties):
        findings = on_hints(tool(properties, annotations={"destructiveHint": True}))
        return any(found.fix and "readOnlyHint to true" in found.fix.title for found in findings)

    assert offered({"file_path": param(description="The file to read.")})
    assert not offered(arguments)


@pytest.mark.parametrize(
    "description",
    [
        "Creates a file, overwriting any existing one.",
        "Creates a file. An existing file is replaced.",
        "ファイルを作成します。既存のものは上書きされます。",
    ],
)
@pytest.mark.parametrize("hints", [{}, {"readOnlyHint": False}])
def test_a_creator_that_overwrites_is_never_offered_harmless(description, hints):
    findings = on_hints(tool(name="create_file", description=description, annotations=hints))
    assert findings and not [found for found in findings if found.fix]


@pytest.mark.parametrize(
    "description", ["Removes the licence and deletes the mailbox.", "Removes the licence. Cannot be undone."]
)
def test_having_an_opposite_does_not_excuse_a_loss(description):
    hints = {"readOnlyHint": False, "destructiveHint": False}
    subject = tool(name="unassign_licence", description=description, annotations=hints)
    assert findings_of(subject, "destroyer-marked-harmless")


@pytest.mark.parametrize(
    ("name", "description", "warned"),
    [
        ("list_tabs", "Lists the open tabs.", ["/annotations/readOnlyHint"]),
        ("add_bookmark", "Adds a bookmark to the bar.", ["/annotations/destructiveHint"]),
        ("click", "Clicks an element of the page.", []),
        ("close_tab", "Closes one tab of the window.", []),
        ("query", "Runs any statement.", []),
    ],
)
def test_a_missing_hint_warns_only_where_its_default_is_wrong(name, description, warned):
    subject = tool(name=name, description=description, annotations={"openWorldHint": True})
    findings = on_hints(subject)
    assert findings and [found.pointer for found in findings if found.severity == "warning"] == warned
    assert [found for found in on_hints(subject, clients=("claude-directory",)) if found.severity != "info"]


def test_the_finding_on_a_server_with_no_hints_names_the_tools_that_destroy():
    tools = [hinted("delete_hive", "Deletes a hive for good."), hinted("close_gate", "Closes the gate.")]
    [found] = findings_of(tools, "annotations-absent")
    assert '"delete_hive"' in found.message and "close_gate" not in found.message
