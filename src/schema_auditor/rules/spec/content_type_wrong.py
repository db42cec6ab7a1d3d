from schema_auditor.rules.spec._prelude import *


@rule(
    id="content-type-wrong",
    on=Server,
    live=True,
    severity=ERROR,
    basis=Basis.SPEC,
    sources=[f"{SPEC}/basic/transports"],
    bad=[Case(captured(Wire(wrong_media_type=sent)), at="") for sent in ("", "text/plain")],
    good=[Case(captured(Wire()))],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """An HTTP reply is labelled neither as JSON nor as an event stream.

    Why: Clients go by the header, and do not read such a reply.

    Fix: Send `Content-Type: application/json` with each JSON reply.
    """
    if (sent := wire_of(server).wrong_media_type) is not None:
        message = f"Its reply has {f'the Content-Type {quote(sent)}' if sent else 'no Content-Type'}."
        kind = "like-json" if sent.lower().startswith("application/json") else "other"
        yield Issue("", message, clients=hurt_by(Fault.MEDIA_TYPE, kind))
