"""A finding keeps its place and its fix. Only the display groups them."""

from schema_auditor import audit
from schema_auditor.model.finding import Finding
from schema_auditor.model.severity import WARNING
from schema_auditor.render.groups import grouped
from schema_auditor.rules.cases import param, tool


def untyped(name, parameter):
    pointer = f"/inputSchema/properties/{parameter}"
    message = f'"{parameter}" has no type.'
    return Finding("param-untyped", WARNING, "high", name, 0, pointer, message, "Add one.", name + parameter)


def lines(findings, new=(), **choices):
    [group] = grouped(findings, new)
    return [(line.tool, line.pointer, line.message) for line in group.lines(**choices)]


def test_each_generated_title_has_its_own_tool_place_and_fix():
    titled = {"payer": param(title="Payer"), "period": param(title="Period")}
    report = audit([tool(titled), tool(titled, name="get_refund")])
    findings = [found for found in report.findings if found.rule == "titles-generated"]
    assert [(found.tool, found.pointer, found.fix.patch[-1]["path"]) for found in findings] == [
        (name, pointer, pointer)
        for name in ("get_invoice", "get_refund")
        for pointer in ("/inputSchema/properties/payer/title", "/inputSchema/properties/period/title")
    ]
    assert len(lines(findings)) == 1


def test_a_tools_like_findings_share_a_line():
    assert lines([untyped("get_a", "x"), untyped("get_a", "y"), untyped("get_b", "z")]) == [
        ("get_a", "/inputSchema/properties", 'Each of "x", "y" has no type.'),
        ("get_b", "/inputSchema/properties/z", '"z" has no type.'),
    ]


def test_a_shared_line_keeps_its_verb_right():
    findings = audit([tool({"tags": param("array"), "codes": param("array")})]).findings
    [(_, _, message)] = lines([found for found in findings if found.rule == "array-without-items"])
    assert message.startswith('Each array of "tags", "codes" has no `items`.')


def test_a_line_for_several_tools_is_not_said_to_be_the_servers():
    [group] = grouped([untyped("get_a", "x"), untyped("get_b", "x")])
    assert [line.subject for line in group.lines()] == ["(2 tools)"]


def test_the_same_finding_in_several_tools_names_them_once():
    findings = [untyped("get_a", "x"), untyped("get_b", "x")]
    assert lines(findings) == [(None, "/inputSchema/properties/x", 'In "get_a", "get_b": "x" has no type.')]
    assert [line[0] for line in lines(findings, across_tools=False)] == ["get_a", "get_b"]


def test_a_new_finding_stands_apart_and_first():
    findings = [untyped("get_a", "x"), untyped("get_a", "y")]
    assert [line[2] for line in lines(findings, {"get_ay"})] == ['"y" has no type.', '"x" has no type.']
