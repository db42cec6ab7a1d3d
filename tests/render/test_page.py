"""The HTML report. One Chromium session, at a phone's width, serves all the browser's checks."""

import json
import subprocess
from dataclasses import replace

import pytest

from schema_auditor import audit, fix
from schema_auditor.api.exports import html
from schema_auditor.model.review import Dismissal, Review
from schema_auditor.rules.cases import param, tool
from tests.render.test_forms import HOSTILE, SERVER
from tests.support.published import BROWSER, FOLDER, needs_browser

JAPANESE = "注文を検索"
LONG_NAME = "list_recently_cancelled_subscription_invoices_for_customer"
UNUSED = {"$defs": {"Old": {"enum": [f"状態{number}" for number in range(40)]}}}
SHOP = [
    tool({"number": param(title="Number")}, UNUSED, name="get_order", description="Get order."),
    tool({"顧客名": param(title="顧客名")}, name=JAPANESE, description="顧客の名前で注文を検索します。"),
    tool({"number": param(title="Number", maxLength=9)}, name=LONG_NAME),
]
EARLIER = [SHOP[0], tool(name="orders.purge")]


@needs_browser
def test_the_page_in_a_browser(tmp_path):
    shop = audit(SHOP, baseline=EARLIER)
    hostile = audit(SERVER, baseline=[tool(name=HOSTILE + "2"), tool(name=HOSTILE)])
    pages = {tmp_path / "shop.html": shop, tmp_path / "hostile.html": hostile}
    for path, report in pages.items():
        path.write_text(html(report), encoding="utf-8")
    addresses = [path.as_uri() for path in pages]
    run = subprocess.run(["node", FOLDER / "use_page.mjs", BROWSER, *addresses], capture_output=True)
    assert run.returncode == 0, run.stderr.decode()
    seen = json.loads(run.stdout)

    assert seen["header"].startswith("Fails")
    assert "1 breaking change." in seen["header"]
    assert seen["firstErrorOnScreen"]
    assert seen["tabs"] <= 15
    assert (seen["width"], seen["brokenWords"], seen["deadLinks"]) == (390, [], [])
    check_filters(seen, shop)
    check_text(seen["text"], shop)
    assert seen["linkedOnScreen"]
    assert all(f'"{value}"' in seen["copied"] for value in UNUSED["$defs"]["Old"]["enum"])

    assert (seen["ran"], seen["images"], seen["errors"]) == (False, 0, [])
    assert {address.partition("#")[0] for address in seen["requests"]} == set(addresses)
    assert seen["hostile"]["count"] == sum(finding.tool == HOSTILE for finding in hostile.findings)
    assert seen["toggled"] == seen["light"] != seen["dark"]


def check_filters(seen, report):
    def listed(count, **filters):
        return {"count": count, "label": f"{count} of {len(report.findings)}", "filters": filters}

    assert seen["all"] == seen["cleared"] == listed(len(report.findings))
    errors = listed(report.summary.error, severity="error")
    assert seen["errorsOnly"] == seen["back"] == seen["reloaded"] == errors
    assert seen["noMatch"]
    assert seen["new"] == listed(len(report.comparison.new), status="new")
    ranked = sorted(report.tokens.tools, key=lambda one: -one.tokens)
    assert list(seen["byTool"].items()) == [
        (one.name, sum(finding.tool == one.name for finding in report.findings)) for one in ranked
    ]


def check_text(text, report):
    assert "fixed error name-unportable orders.purge" in text["baseline"]
    assert JAPANESE in text["findings"]
    assert any("`" in finding.hint for finding in report.findings)
    assert "`" not in "".join(text.values())
    assert all(row.client in text["clients"] for row in report.clients)
    causes = [row.cause for row in report.clients if row.cause]
    assert {cause.rule for cause in causes} - {finding.rule for finding in report.findings}
    assert all(cause.consequence.replace("`", "") in text["clients"] for cause in causes)
    fixed = fix(report)
    assert f"Safe fixes save {fixed.tokens_before - fixed.tokens_after} tokens" in text["tokens"]
    assert LONG_NAME in text["tokens"]


def test_a_perfect_score_does_not_head_a_run_that_breaks_callers():
    report = audit([tool()], baseline=[tool(), tool(name="list_orders")])
    assert report.score == 100
    assert '<h1><span class="tag fails">Fails</span>' in html(report)


def test_it_asks_about_a_rebuild_only_when_nothing_changed():
    assert "was the server rebuilt?" in html(audit(SHOP, baseline=SHOP))
    assert "was the server rebuilt?" not in html(audit(SHOP, baseline=EARLIER))


def test_the_review_is_told_apart_from_the_rules():
    report = audit(SHOP)
    first, second = report.findings[:2]
    assert "from the review" not in html(report)
    page = html(
        replace(
            report,
            findings=[replace(first, by_caller=True), replace(second, confidence="low")],
            review=Review(reviewed=("get_order",), dismissed=(Dismissal("enum-huge", None, "意図的", ()),)),
        )
    )
    for text in (">from the review<", ">doubt:", "Reviewed: get_order", "Dismissed: enum-huge", "意図的"):
        assert text in page


def test_backticks_that_the_server_wrote_stay():
    report = audit(SHOP)
    finding = replace(report.findings[0], message='It says "run `a`", not `b`.')
    assert "&quot;run `a`&quot;, not <code>b</code>." in html(replace(report, findings=[finding]))


@pytest.mark.parametrize("tools", [[], [{"name": ""}, {"name": 3}, tool(), tool()]])
def test_a_list_that_is_empty_or_malformed_has_a_page(tools):
    assert "Do first" in html(audit({"tools": tools}))
