from schema_auditor.analysis.apps import ui_resources
from schema_auditor.model.observation import ProbeLog
from schema_auditor.rules.spec._prelude import *

_PAGE = "ui://billing/invoice.html"
_APP = [tool(_meta={"ui": {"resourceUri": _PAGE}})]
_AT = "/_meta/ui/resourceUri"
_LISTED = listing(resources=[{"name": "invoice", "uri": _PAGE}])


@rule(
    id="ui-resource-missing",
    on=Server,
    live=True,
    severity=WARNING,
    basis=Basis.SPEC,
    sources=[APPS],
    bad=[
        Case(Catalog(_APP, wire=listing()), at=_AT),
        Case(
            Catalog(_APP, wire=listing(resources=[{"name": "old", "uri": "ui://billing/old.html"}])), at=_AT
        ),
        Case(Catalog(_APP, wire=_LISTED, probe=ProbeLog(ui_reads=((_PAGE, False),))), at=_AT),
    ],
    good=[
        Case(Catalog(_APP, wire=_LISTED)),
        Case(
            Catalog(_APP, wire=listing(resources=[]), probe=ProbeLog(ui_reads=((_PAGE, True),))),
            why="A page need not be listed.",
        ),
    ],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """A tool names a `ui://` resource that the server does not have.

    Why: The host cannot load the tool's page, and shows an error or nothing.

    Fix: Register a resource under exactly that URI, or correct the tool's `_meta`.

    Limits: A page need not be listed, and only a probe reads it. Without one, it is a doubt where the server
    lists no page at all.
    """
    wire, probe = wire_of(server), server.catalog.probe
    if wire.listings is None:
        return
    resources, was_read = wire.listings.get("resources"), dict(probe.ui_reads if probe else ())
    entries = [as_object(entry) for entry in wire.entries.values()]
    pages = {uri for entry in entries if (uri := as_text(entry.get("uri"))).startswith("ui://")}
    stems = tuple(
        as_text(entry["uriTemplate"]).partition("{")[0] for entry in entries if "uriTemplate" in entry
    )
    for index, subject in enumerate(server.tools):
        places = {as_text(uri): pointer for pointer, uri in reversed(ui_resources(subject).items())}
        for uri, pointer in places.items():
            if not uri.startswith("ui://") or was_read.get(uri):
                continue
            if uri in was_read:
                yield Issue(pointer, f"The page {quote(uri)} cannot be read.", index=index)
            elif resources is None:
                yield Issue(
                    pointer, f"{quote(uri)} is named, but the server declares no resources.", index=index
                )
            elif resources.is_whole and uri not in pages and not uri.startswith(stems):
                message = f"The page {quote(uri)} is not among the server's resources."
                yield Issue(pointer, message, confidence="medium" if pages else "low", index=index)
