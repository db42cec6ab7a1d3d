"""Locations, from the source folder to each format."""

import re

import pytest

from schema_auditor import audit
from schema_auditor.api.exports import html
from schema_auditor.model.finding import Location
from schema_auditor.render.agent.audit import audit_answer
from schema_auditor.render.groups import grouped
from schema_auditor.render.markdown import report_markdown
from schema_auditor.render.outline import outline
from schema_auditor.render.terminal import draw, report_parts
from schema_auditor.rules.cases import tool
from tests.support.auditor import auditor

NOUNS = ("hive", "yard", "queen")
TOOLS = [
    tool({"q": {"type": "array"}}, name=f"get_{noun}", description=f"Gets the records of one {noun}.")
    for noun in (*NOUNS, "swarm")
]
SOURCE = "const Query = {\n  q: z.array() };\n" + "".join(
    f'server.tool("get_{noun}", "Gets the records of one {noun}.", Query, run);\n' for noun in NOUNS
)


@pytest.fixture
def report(home):
    (home / "index.ts").write_text(SOURCE)
    (home / "blob.js").write_bytes(b"\0")
    return audit(TOOLS, source_dir=str(home))


def test_each_finding_has_its_line_or_none(report):
    found = [one.location for one in report.findings if one.rule == "array-without-items"]
    assert found == [Location("index.ts", 2)] * 3 + [None]


def test_a_finding_on_the_instructions_has_their_line(home):
    instructions = "Call find_queens first."
    (home / "index.ts").write_text(f'{SOURCE}const options = {{ instructions: "{instructions}" }};')
    report = audit({"tools": TOOLS, "instructions": instructions}, source_dir=str(home))
    found = {one.rule: one.location for one in report.findings if one.pointer == "/instructions"}
    assert found == {"instructions-name-unknown-tool": Location("index.ts", 6)}


def test_every_format_shows_the_line_and_what_has_none(report):
    texts = [
        outline(audit_answer("id", report)),
        report_markdown(report).replace("\\", ""),
        draw(report_parts(report), colour=False, width=300),
    ]
    for text in (*texts, html(report)):
        assert "index.ts:2" in text
        assert "No location for 1 tool" in text
        assert "Source files skipped: 1 binary." in text
    assert all("One line, 3 tools" in text for text in texts[1:])
    assert texts[0].count("at line 2") == 1


def test_a_shared_parameter_is_one_edit_by_whatever_path(home):
    query = TOOLS[0]["inputSchema"]
    nested = [
        raw | {"inputSchema": query | {"properties": {noun: query}}}
        for raw, noun in zip(TOOLS, NOUNS, strict=False)
    ]
    source = re.sub(r'one (\w+)\.", Query', r'one \1.", { \1: z.object(Query) }', SOURCE)
    (home / "index.ts").write_text(source)
    [group] = [
        one
        for one in grouped(audit(nested, source_dir=str(home)).findings)
        if one.rule == "array-without-items"
    ]
    [line] = group.lines()
    assert (line.location, line.message[:17]) == ("index.ts:2", "One line, 3 tools")


@pytest.mark.anyio
async def test_an_agent_is_shown_only_its_own_stack(report, home):
    (home / "package.json").write_text('{"dependencies": {"zod": "^3.25"}}')
    async with auditor() as agent:
        assert {"pydantic", "zod"} <= set(await agent.call("explain_rule", rule="count-not-integer"))
        audited = await agent.call("audit_server", tools=TOOLS, source_dir=str(home))
        explained = await agent.call("explain_rule", rule="count-not-integer")
        fixes = await agent.call("fix_tools", report_id=audited["report_id"], unsafe=True)
    assert explained["stack"] == fixes["stack"] == "javascript with Zod 3"
    assert "z.number().int()" in explained["zod"]
    assert not any("pydantic" in advice for advice in (explained, *fixes["in_source"]))


def test_a_file_that_is_named_like_an_ending_is_not_source(home):
    (home / "bin").mkdir()
    (home / "bin" / "go").write_text("tool get_invoice")
    assert audit([tool()], source_dir=str(home)).code.tools == {"get_invoice": None}
