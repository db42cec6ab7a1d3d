from schema_auditor.rules.spec._prelude import *

_SOUND = {"resultType": "complete", "ttlMs": 0, "cacheScope": "private"}
_SCOPES = ("public", "private")
_FIELDS: FieldTests = {
    "resultType": ('"complete"', lambda value: value == "complete"),
    "ttlMs": ("a whole number from 0", lambda value: is_number(value) and value >= 0 and value == int(value)),
    "cacheScope": ("public or private", lambda value: value in _SCOPES),
}


@rule(
    id="cache-field-invalid",
    on=Server,
    live=True,
    severity=ERROR,
    basis=Basis.SPEC,
    sources=[f"{SPEC}/server/utilities/caching"],
    bad=[
        Case(captured(Wire(_SOUND, pages=({"resultType": "complete"},)), MODERN), at=""),
        Case(captured(Wire(_SOUND, pages=(_SOUND, _SOUND | {"cacheScope": "public"})), MODERN), at=""),
    ],
    good=[
        Case(captured(Wire(_SOUND, pages=(_SOUND,)), MODERN)),
        Case(captured(Wire(pages=({},))), why="Earlier revisions have no such fields."),
    ],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """A 2026-07-28 result lacks a valid `resultType`, `ttlMs` or `cacheScope`.

    Why: That revision requires them, and the SDK clients refuse a list without them.

    Fix: Add `"resultType": "complete", "ttlMs": 0, "cacheScope": "private"` to the result, with one scope on
    all pages.
    """
    if not is_modern(context):
        return
    wire = wire_of(server)
    for method, results in (("server/discover", (wire.handshake,)), ("tools/list", wire.pages)):
        if faults := list(dict.fromkeys(fault for result in results for fault in _faults(result))):
            coercible = all(map(_is_coercible, results))
            kind = Fault.CACHE_FIELD_COERCIBLE if coercible else Fault.CACHE_FIELD_MALFORMED
            clients = hurt_by(kind) if method == "tools/list" else ()
            message = f"In the result of `{method}`, {'; '.join(faults[:3])}."
            yield Issue("", message, clients=clients, key=method)
    scopes = [page.get("cacheScope") for page in wire.pages]
    if "public" in scopes and "private" in scopes:
        yield Issue("", "The pages of `tools/list` differ in `cacheScope`.", key="scopes")


def _is_coercible(result: JsonObject) -> bool:
    """The Python SDK takes any word as the result's type, and a negative or quoted time."""
    is_whole = str(result.get("ttlMs")).removeprefix("-").removesuffix(".0").isdecimal()
    return is_whole and isinstance(result.get("resultType"), str) and result.get("cacheScope") in _SCOPES


def _faults(result: JsonObject) -> Iterator[str]:
    for field, (expected, accepts) in _FIELDS.items():
        if field not in result:
            yield f"`{field}` is missing"
        elif not accepts(result[field]):
            yield f"`{field}` is {quote(result[field])}, not {expected}"
