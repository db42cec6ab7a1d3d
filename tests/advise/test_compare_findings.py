import pytest

from schema_auditor import diff
from schema_auditor.advise.compare.findings import compare_findings
from schema_auditor.model.change import Change, FindingChanges, Impact
from schema_auditor.model.finding import Finding, fingerprint
from schema_auditor.model.severity import ERROR, WARNING
from schema_auditor.rules.cases import param, tool

X = "/inputSchema/properties/x"


def finding(tool="get", pointer=X, severity=WARNING, message="It is faulty.", key=""):
    identity = fingerprint("rule", tool, pointer, key)
    return Finding("rule", severity, "high", tool, 0, pointer, message, "Mend it.", identity)


def rename(pointer, name):
    return Change("get", pointer, Impact.BREAKING, "It was renamed.", renamed_to=name)


def test_findings_are_matched_whatever_their_wording():
    gone, fresh = finding(key="a", message="A."), finding(key="b", message="B.")
    reworded = finding(message="It is still faulty.")
    assert compare_findings([gone, finding()], [reworded, fresh], []) == FindingChanges(
        [gone], [fresh], [reworded]
    )


def test_finding_that_got_worse_is_new_and_one_that_got_milder_remains():
    mild, grave = finding(), finding(severity=ERROR)
    assert compare_findings([mild], [grave], []) == FindingChanges([], [grave], [])
    assert compare_findings([grave], [mild], []) == FindingChanges([], [], [mild])


def test_findings_follow_a_renamed_tool_and_parameter():
    old = [finding(pointer="/name"), finding(pointer=f"{X}/type")]
    new = [
        finding("get_invoice", "/name"),
        finding("get_invoice", "/inputSchema/properties/a~1b/type", message="Other."),
    ]
    changes = [rename("/name", "get_invoice"), rename(X, "a/b")]
    assert compare_findings(old, new, changes) == FindingChanges([], [], new)
    assert compare_findings(old, new, []) == FindingChanges(old, new, [])


def test_finding_whose_position_shifted_remains():
    old, new = finding(pointer="/inputSchema/required/2"), finding(pointer="/inputSchema/required/1")
    assert compare_findings([old], [new], []) == FindingChanges([], [], [new])


def test_namesakes_are_counted_one_for_one():
    assert compare_findings([finding()], [finding()] * 2, []) == FindingChanges([], [finding()], [finding()])


@pytest.mark.parametrize(
    ("after", "advised_by"),
    [
        (param(minLength=1), "required-may-be-empty"),
        (param("integer"), None),
        (param(minLength=1, maxLength=3), None),
    ],
)
def test_advice_for_one_constraint_excuses_no_other_break(after, advised_by):
    old, new = ([tool({"invoice_id": one}, {"required": ["invoice_id"]})] for one in (param(), after))
    assert {change.advised_by for change in diff(old, new).breaking} >= {advised_by}


@pytest.mark.parametrize(
    ("text", "default", "advised_by"),
    [("From 1 to 20.", 5, "range-only-in-prose"), ("At most 20.", 5, None), ("From 1 to 20.", 0, None)],
)
def test_a_lower_bound_is_advised_where_the_text_gave_it(text, default, advised_by):
    old, new = (
        [tool({"copies": param("integer", text, default=default, **bounds)})]
        for bounds in ({}, {"minimum": 1, "maximum": 20})
    )
    advice = {change.pointer.rpartition("/")[2]: change.advised_by for change in diff(old, new).breaking}
    assert advice == {"maximum": "range-only-in-prose", "minimum": advised_by}


def test_a_union_whose_branches_describe_one_field_differently_shows_only_a_real_rewording():
    def union(*texts):
        branches = [param("object", properties={"path": param(description=text)}) for text in texts]
        return [tool({"field": {"anyOf": branches}}, title=texts[0])]

    before = union("The field to index.", "The field to embed.")
    assert diff(before, union("The field to embed.", "The field to index.")).changes == []
    [change] = diff(before, union("The field to sort.", "The field to embed.")).changes
    assert "[-index.-]{+sort.+}" in change.message


def test_advice_to_respell_nullable_does_not_excuse_refusing_null():
    old, new = ([tool({"invoice_id": one})] for one in (param(nullable=True), param()))
    assert [change.advised_by for change in diff(old, new).breaking] == [None]
