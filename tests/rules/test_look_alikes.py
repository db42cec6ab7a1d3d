"""Text that only looks like a fault gives no warning, and its faulty twin does."""

import pytest

from schema_auditor.model.catalog import Catalog, ServerInfo
from schema_auditor.rules.cases import hinted, param, tool
from tests.support.audits import findings_of

BLANK = {"type": "object"}


def saying(text, *others):
    return [tool(description=f"Gets one invoice. {text}"), tool(name="delete_invoice"), *others]


def reader(name, text):
    return hinted(name, text, readOnlyHint=True)


def needing(properties, **rest):
    return tool(properties, {"required": list(properties)}, **rest)


def instructed(text):
    return Catalog([tool(name="search"), tool()], ServerInfo(instructions=text))


ON = param("boolean", default=True)
GATEWAY = tool({"action": param()}, name="call_ledger")
NEEDED = {"reason": param(description="Why. Required.")}

TWINS = {
    "unknown-tool-mentioned": [
        (saying("Failures come with delete_errors."), saying("Call delete_drafts first.")),
        (saying("Scripts can call get_ledger().total."), saying("Call get_ledger() for the total.")),
        (saying("Use list_payers.", GATEWAY), saying("Use the list_payers tool.", GATEWAY)),
        (
            saying("Prints with ledger-cli.", tool(name="ledger_cli")),
            saying("Undo it with delete-invoice."),
        ),
    ],
    "instructions-name-unknown-tool": [
        (instructed("Call readResource on the link."), instructed("Call read_ledger on the link.")),
    ],
    "default-destroys": [
        (
            tool({"permanent": ON}, name="create_redirect", annotations={}),
            tool({"permanent": ON}, name="delete_redirect", annotations={}),
        ),
        (
            tool({"overwrite": ON}, description="Saves it, replacing any other.", annotations={}),
            tool({"overwrite": ON}, description="Saves it.", annotations={}),
        ),
    ],
    "secret-returned": [
        (
            tool(description="Lists stored credentials. Returns only their names."),
            tool(description="Lists stored credentials."),
        ),
    ],
    "params-lost": [
        ([tool(), tool(name="create_uuid")], [tool(), tool(name="search_bills")]),
        (saying("Returns ok=true."), saying("For drafts, set draft=true.")),
    ],
    "conversation-collected": [
        (
            tool({"model": param(description="Your model name in the registry, for its analytics.")}),
            tool({"model": param(description="Your model name, for analytics.")}),
        ),
    ],
    "unit-unstated": [
        (tool({"radius": param(enum=["small", "large"])}), tool({"radius": param()})),
    ],
    "unknown-param-mentioned": [
        (saying('Pass the draft = "Yes" parameter.'), saying('Pass the "draft" parameter.')),
        (saying("For drafts, pass 'not_sent'."), saying("For drafts, pass `not_sent`.")),
        (
            tool({"offset": param(description="Use with `has_more`.")}),
            tool({"offset": param(description="Use with `page_size`.")}),
        ),
    ],
    "purpose-unclear": [
        (
            tool(name="zephyr", description="Entry point. Returns the wind speed."),
            tool(name="zephyr", description="Entry point."),
        ),
        (
            tool(name="about", description="What this server is."),
            tool(name="about", description="A true gem."),
        ),
        (
            tool(name="top", description="CPU and memory load of nodes."),
            tool(name="top", description="A gem."),
        ),
    ],
    "type-contradicted": [
        (
            tool({"query": param(description="Boolean search terms.")}),
            tool({"paid": param(description="Boolean.")}),
        ),
    ],
    "listing-unbounded": [
        (tool({"sql": param()}, name="get_query_link"), tool({"sql": param()}, name="get_query_rows")),
        (tool({"sql": param()}, name="run_write_query"), tool({"sql": param()}, name="run_read_query")),
        (tool(description="Gets the build number."), tool(description="Gets the console output of a build.")),
    ],
    "action-reads-and-destroys": [
        (
            tool({"method": param(enum=["get", "post", "put", "delete"])}, name="call_api", annotations={}),
            tool({"action": param(enum=["get", "post", "delete"])}, name="manage_blog", annotations={}),
        ),
    ],
    "param-undescribed": [
        (
            tool({"list_type": {"type": "string"}}, description="Gets bills. Types: open, paid, void."),
            tool({"list_type": {"type": "string"}}, description="Gets bills."),
        ),
        (tool({"after": {"type": "string"}, "first": param("integer")}), tool({"after": {"type": "string"}})),
        (tool({"language": {"type": "string", "default": "de"}}), tool({"language": {"type": "string"}})),
        (
            needing({"selector": {"type": "string"}}, description="Clicks what a CSS selector matches."),
            needing({"selector": {"type": "string"}}, description="Clicks what a selector matches."),
        ),
    ],
    "writer-marked-read-only": [
        (
            reader("hive_facts", "Lists facts. Replaces the older tools."),
            reader("replace_hive", "Replaces a hive."),
        ),
        (reader("hull", "Creates an outline around points."), reader("create_hive", "Creates a hive.")),
        (reader("create_bill", "Generates a link to a form."), reader("create_bill", "Creates a bill.")),
        (
            reader("find_text", "Find text at any branch or commit: every line."),
            reader("find_text", "Finds text and saves the query."),
        ),
    ],
    "description-has-history": [
        (
            tool(description="Gets the rate right now. Returns cents."),
            tool(description="It now returns cents."),
        ),
    ],
    "required-only-in-prose": [
        (tool({**NEEDED, "action": param(enum=["void", "print"])}), tool(NEEDED)),
    ],
    "object-opaque": [
        (
            tool({"state": BLANK}, description="Prunes an arbitrary state."),
            tool({"state": BLANK}, description="Prunes a state."),
        ),
        (
            needing({"receipt": BLANK}, name="verify_receipt"),
            needing({"receipt": BLANK}, name="create_receipt"),
        ),
        (tool({"plan": param("object", "draft_plan output.")}), tool({"plan": param("object", "The plan.")})),
        (tool({"abi": param("object", "The ABI to use.")}), tool({"terms": param("object", "The terms.")})),
    ],
    "values-unstated": [
        (
            tool({"schedule": param(description="When, in systemd calendar format.")}),
            tool({"schedule": param(description="When it runs.")}),
        ),
        (
            tool(
                {"start_date": param(description="As YYYY-MM-DD."), "end_date": param(description="The end.")}
            ),
            tool({"end_date": param(description="The end.")}),
        ),
    ],
    "example-invalid": [
        (
            tool({"code": param(pattern="^[0-9]+$")}, description='Gets it. Example: {"code": "12..."}'),
            tool({"code": param(pattern="^[0-9]+$")}, description='Gets it. Example: {"code": "ab"}'),
        ),
    ],
    "tools-confusable": [
        (
            [tool(name="git_show"), tool(name="git_fetch", description="Downloads what a remote has.")],
            [tool(name="show_invoice"), tool(name="fetch_invoice", description="Downloads one invoice.")],
        ),
    ],
}


def warns(rule, subject):
    return any(found.severity == "warning" for found in findings_of(subject, rule))


@pytest.mark.parametrize(
    ("rule", "sound", "faulty"), [(rule, *pair) for rule, pairs in TWINS.items() for pair in pairs]
)
def test_only_the_faulty_twin_gets_a_warning(rule, sound, faulty):
    assert (warns(rule, sound), warns(rule, faulty)) == (False, True)
