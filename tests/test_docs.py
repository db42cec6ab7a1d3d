"""The manual says what the product does."""

import re
import sys

import pytest

from schema_auditor import Command, audit
from schema_auditor.render.rule_pages import rule_manual
from tests.support.auditor import FLAWED, cli
from tests.support.corpus import ROOT

PAGES = {
    path: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[ROOT / page], re.DOTALL)


def test_the_rule_manual_is_fresh():
    assert PAGES[ROOT / "docs" / "rules.md"] == rule_manual() + "\n", "Run `make docs`."


def test_the_fixed_example_gives_the_summary_that_the_readme_shows():
    command, *shown = blocks("README.md", "console")[0].splitlines()
    result = cli(*(sys.executable if word == "python" else word for word in command.split()[2:]), cwd=ROOT)
    assert [line for line in shown if line not in ("...", *result.stdout.splitlines())] == []
    assert shown[-1].startswith("Outcome: rules-pass. 0 errors, 0 warnings")


def test_the_flawed_example_trips_each_of_the_first_four_principles():
    found = {(finding.rule, finding.severity) for finding in audit(Command(tuple(FLAWED))).findings}
    warned = ("name-style-mixed", "description-marketing", "nesting-deep")
    # The default hints are right for a tool that deletes.
    assert found >= {*((rule, "warning") for rule in warned), ("minor-hint-missing", "info")}


def test_the_pytest_example_passes(monkeypatch):
    monkeypatch.chdir(ROOT)
    names = {}
    exec(blocks("docs/ci.md", "python")[0], names)
    names["test_tools_are_clean"]()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", PAGES[page], flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = (page.parent / file).resolve() if file else page
        assert target.exists(), file
        headings = re.findall(r"^#+ (.*)", PAGES.get(target, ""), re.MULTILINE)
        assert not anchor or anchor in (
            re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings
        )
