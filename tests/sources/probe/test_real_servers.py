"""Probes of the examples, and of published servers on scratch folders."""

import subprocess
import sys

from schema_auditor import Command, audit
from schema_auditor.model.checklist import Item
from schema_auditor.model.codec import to_json
from schema_auditor.rules.declare import all_rules
from tests.support.corpus import ROOT
from tests.support.probes import behaviour, probed
from tests.support.published import GIT_SERVER, needs_git_server, needs_node, node_server


def example(name):
    return Command((sys.executable, str(ROOT / "examples" / f"{name}_server.py")))


def succeeded(catalog):
    return {call.tool for call in catalog.probe.calls if call.is_valid and call.outcome == "ok"}


def own_faults(catalog):
    """The official SDKs rightly refuse a null or JSON text where the schema has neither."""
    return [found for found in behaviour(catalog) if found.rule not in ("null-refused", "json-text-refused")]


def test_the_flawed_example_breaks_the_three_principles_of_behaviour():
    failed = {all_rules()[found.rule].checklist for found in own_faults(probed(example("flawed")))}
    assert failed - {None} == {Item.ERRORS_IN_RESULT, Item.PAYLOADS_BY_URI, Item.VALIDATION}


def test_its_twin_passes_everything():
    report = audit(example("fixed"), profile="strict", probe=True)
    assert [found for found in report.findings if found.severity != "info"] == []
    assert own_faults(report.catalog) == []
    assert [entry.status for entry in report.checklist] == ["pass"] * 9


@needs_git_server
def test_git(tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    target = Command((str(GIT_SERVER), "-r", str(tmp_path)), cwd=str(tmp_path))
    catalog = probed(target)
    assert succeeded(catalog) == {"git_status", "git_branch", "git_diff_staged", "git_diff_unstaged"}
    assert {"git_commit", "git_add", "git_reset", "git_checkout"} <= set(dict(catalog.probe.left_alone))
    # Its whole answer to a folder that does not exist is the folder's path.
    assert {(found.rule, found.severity) for found in own_faults(catalog)} == {("error-unhelpful", "info")}


@needs_node
def test_filesystem(tmp_path):
    note = tmp_path / "note.txt"
    note.write_text("Dear diary")
    target = Command((*node_server("server-filesystem"), str(tmp_path)), cwd=str(tmp_path))
    catalog = probed(target, arguments={"read_text_file": {"path": str(note)}})
    assert "read_text_file" in succeeded(catalog)
    assert own_faults(catalog) == []
    assert list(tmp_path.iterdir()) == [note] and "Dear diary" not in to_json(catalog.probe)


@needs_node
def test_everything(tmp_path):
    catalog = probed(
        Command(tuple(node_server("server-everything")), cwd=str(tmp_path), env={"MOOD": "sunny"})
    )
    assert {"echo", "get-env", "get-structured-content", "get-tiny-image"} <= succeeded(catalog)
    assert "gzip-file-as-resource" in dict(catalog.probe.left_alone)
    assert "sunny" not in to_json(catalog.probe)
    assert own_faults(catalog) == []
