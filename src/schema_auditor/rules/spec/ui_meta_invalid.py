from schema_auditor.analysis.apps import ui_resources
from schema_auditor.clients.facts import ClientFacts
from schema_auditor.rules.spec._prelude import *

_PAGE = "ui://billing/invoice.html"


@rule(
    id="ui-meta-invalid",
    on=Tool,
    severity=WARNING,
    basis=Basis.SPEC,
    sources=[APPS],
    bad=[
        Case(tool(_meta={"ui": _PAGE}), at="/_meta/ui"),
        Case(tool(_meta={"ui": {"resourceUri": "https://example.com/"}}), at="/_meta/ui/resourceUri"),
        Case(tool(_meta={"ui": {"visibility": "app"}}), at="/_meta/ui/visibility"),
        Case(tool(_meta={"ui": {"visibility": ["agent"]}}), at="/_meta/ui/visibility"),
        Case(tool(_meta={"ui": {"resourceUri": _PAGE, "csp": {}}}), at="/_meta/ui/csp"),
        Case(tool(_meta={"ui": {"resource_uri": _PAGE}}), at="/_meta/ui/resource_uri"),
    ],
    good=[Case(tool(_meta={"ui": {"resourceUri": _PAGE, "visibility": ["model", "app"]}}))],
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A tool's `_meta.ui` is not as MCP Apps defines it.

    Why: The host shows no page, or offers the tool to the wrong caller.

    Fix: Send `{"resourceUri": "ui://...", "visibility": ["model", "app"]}`. Put `csp` and `permissions` in
    the resource's own `_meta.ui`.
    """
    ui = as_object(tool.fields.get("_meta")).get("ui", {})
    if not isinstance(ui, dict):
        yield Issue("/_meta/ui", f"`ui` is {quote(ui)}, not an object.", clients=_facts(ui))
    for pointer, uri in ui_resources(tool).items():
        if not as_text(uri).startswith("ui://") and "openai" not in pointer:
            facts = hurt_by(Fault.UI_META_MALFORMED, "address")
            yield Issue(
                pointer, f"The page's address {quote(uri)} does not start with `ui://`.", clients=facts
            )
    for key, value in as_object(ui).items():
        at = join("/_meta/ui", key)
        if key == "visibility" and not (as_list(value) and all(who in ("model", "app") for who in value)):
            message = f'`visibility` is {quote(value)}, not a list of "model" and "app".'
            yield Issue(at, message, clients=_facts(value) if not isinstance(value, list) else ())
        elif key in ("csp", "permissions"):
            yield Issue(at, f"`{key}` is read from the resource, not from the tool.")
        elif key != "resourceUri" and split_identifier(key) in (("resource", "uri"), ("resource", "url")):
            yield Issue(at, f"{quote(key)} should be `resourceUri`.")


def _facts(mistyped: Json) -> ClientFacts:
    return () if mistyped is None else hurt_by(Fault.UI_META_MALFORMED, "form")
