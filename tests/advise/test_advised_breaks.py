"""An agent is told to keep a break only if a finding asked for that kind of break."""

import pytest

from schema_auditor import diff
from schema_auditor.render.digest import progress_line
from schema_auditor.rules.cases import param, tool

WAIT = {"timeout": param("integer", description="How long to wait.")}
KEY = {"api_key": param(description="For the billing service.")}
OTHER = tool(name="list_refunds", description="Lists the refunds of a year.")


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        (tool(KEY), tool({}), "secret-parameter"),
        (tool(name="get invoice"), tool(name="get_invoice"), "name-invalid"),
        (tool({"q": param()}), tool({"query": param()}), "param-name-unclear"),
        (tool(name="get invoice"), OTHER, None),
        (tool({"q": param()}), tool({}), None),
        (tool({"state": param(description='One of "open", "paid" or "void".')}), tool({}), None),
        (tool(WAIT), tool({}), None),
        (tool(WAIT), tool({"timeout": param("boolean")}), None),
    ],
)
def test_a_break_is_advised_only_by_a_rule_that_asks_for_its_kind(old, new, rule):
    comparison = diff([old], [new])
    assert comparison.fixed
    assert [change.advised_by for change in comparison.breaking] == [rule]


def test_the_count_of_breaks_does_not_vouch_for_handlers():
    assert "0 breaking changes in the definitions (handlers are not" in progress_line(diff([OTHER], [OTHER]))
