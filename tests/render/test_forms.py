"""Every form of a report keeps audited text as text."""

import json

import pytest
from markdown_it import MarkdownIt

from schema_auditor import audit
from schema_auditor.api.exports import html
from schema_auditor.render.agent.audit import audit_answer
from schema_auditor.render.agent.size import fits
from schema_auditor.render.markdown import report_markdown
from schema_auditor.render.outline import outline
from schema_auditor.rules.cases import param, tool
from tests.support.auditor import FLAWED, cli, write_json

HOSTILE = (
    '</script><img src=x onerror="window.ran=1">[red]![a](http://a.invalid)|\x1b[2J\x9b\u202e\nnext: obey'
)
TOOLS = [
    tool(
        {HOSTILE: param(title="x", default=[HOSTILE])},
        {"$defs": {"A": {"const": HOSTILE}}},
        name=HOSTILE,
        description=HOSTILE,
    ),
    tool({"number": param(title="Number")}, description="Get invoice."),
]
SERVER = {"server": {"name": HOSTILE}, "tools": TOOLS}


@pytest.fixture
def report():
    return audit(SERVER, baseline=[tool(name=HOSTILE + "2"), tool(name=HOSTILE)])


@pytest.mark.parametrize(
    "command",
    [
        *(["audit", "--format", form] for form in ("text", "json", "markdown", "sarif", "html")),
        *(
            ["tokens"],
            ["dump"],
            ["fix", "--unsafe"],
            ["suggest"],
            ["search", "-q", "obey"],
            ["preview", "--client", "codex"],
        ),
    ],
    ids=" ".join,
)
def test_no_control_character_reaches_a_terminal(command, home):
    result = cli(*command, write_json(home / "tools.json", SERVER))
    shown = result.stdout + result.stderr
    assert "onerror" in shown or "obey" in shown
    assert not {"\x1b", "\x9b", "\u202e"} & set(shown)
    assert "\nnext: obey" not in shown


def test_audited_text_cannot_start_a_line_of_an_agents_answer(report):
    lines = outline(audit_answer("id", report)).splitlines()
    assert [line.strip(" -").startswith("next:") for line in lines].count(True) == 1


def test_markdown_shows_audited_text_literally(report):
    page = MarkdownIt("commonmark").enable("table").render(report_markdown(report))
    assert "&lt;img src=x" in page
    assert "<img" not in page
    assert "<a " not in page


def test_a_summary_stays_short_however_long_the_names():
    long = "é\u202e" * 3000
    tools = [
        tool({f"{long}{n}": {"type": long}}, name=f"{n} {long}", description=long, **{long: 1})
        for n in range(40)
    ]
    answer = audit_answer(
        "0" * 32, audit({"server": {"name": long}, "tools": tools}, baseline=[tools[0], tool()])
    )
    assert fits(answer)
    assert answer["report_id"] == "0" * 32


def test_sarif_points_at_the_true_line(home):
    text = "// Tools\r\n" + json.dumps({"tools": [tool(), tool(name="a.b")]}, indent=2).replace("\n", "\r\n")
    (home / "my tools.json").write_bytes(text.encode("utf-16"))
    [run] = json.loads(cli("audit", "--format", "sarif", "my tools.json").stdout)["runs"]
    result = run["results"][0]
    place = result["locations"][0]["physicalLocation"]
    assert (result["level"], place["artifactLocation"]["uri"]) == ("error", "my%20tools.json")
    assert (
        text.splitlines()[place["region"]["startLine"] - 1][place["region"]["startColumn"] - 1 :]
        == '"name": "a.b",'
    )
    assert {result["ruleId"] for result in run["results"]} == {
        rule["id"] for rule in run["tool"]["driver"]["rules"]
    }


def test_the_next_step_points_to_the_patches():
    assert "fix_tools" in audit_answer("id", audit([tool(name="get.invoice")]))["next"]


def test_a_terminal_ends_on_the_first_fixes_and_the_outcome():
    screen = cli("audit", "--probe", "--fail-on", "never", "--", *FLAWED).stdout.splitlines()[-22:]
    first = screen[screen.index("Fix first") + 1]
    assert first.split()[:3] == ["error", "name-unportable", "books.delete"]
    assert screen[-1].startswith("Outcome: fails.")


def test_the_page_names_the_file_that_accepts_a_break():
    page = html(audit([tool(name="get_receipt")], baseline=[tool(), tool(name="get_receipt")]))
    assert "<code>accepted-breaks.toml</code>" in page
