from schema_auditor.rules.spec._prelude import *

_TEXTS = dict.fromkeys(("name", "title", "description"), str)
_COMMON = _TEXTS | {"icons": list, "_meta": dict}
_OF_RESOURCES = _COMMON | {"mimeType": str, "annotations": dict}
_FIELDS: dict[str, dict[str, type]] = {
    "prompts": _COMMON | {"arguments": list},
    "arguments": _TEXTS | {"required": bool},
    "resources": _OF_RESOURCES | {"uri": str, "size": int},
    "resourceTemplates": _OF_RESOURCES | {"uriTemplate": str},
}
_REQUIRED = ("name", "uri", "uriTemplate")


@rule(
    id="listing-malformed",
    on=Server,
    live=True,
    severity=WARNING,
    basis=Basis.SPEC,
    sources=OTHER_PAGES,
    generated=True,
    bad=[
        Case(captured(listing(resources=[{"name": "terms"}])), at="/resources/terms/uri"),
        Case(captured(listing(resources=[{"name": "terms", "uri": "terms.md"}])), at="/resources/terms/uri"),
        Case(captured(listing(prompts=["dun"])), at="/prompts/0"),
        Case(
            captured(listing(prompts=[{"name": "dun", "arguments": [{"name": "payer", "required": "yes"}]}])),
            at="/prompts/dun/arguments/0/required",
        ),
        Case(
            captured(listing(resourceTemplates=[{"name": "bill", "uriTemplate": "billing://{id"}])),
            at="/resourceTemplates/bill/uriTemplate",
        ),
    ],
    good=[Case(captured(listing(resources=[{"name": "terms", "uri": "billing://terms", "size": 9}])))],
)
def check(server: Server, context: Context) -> Iterator[Issue]:
    """A listed prompt, resource or resource template is malformed.

    Why: Clients validate a list as a whole, so one bad entry makes them drop all of it.

    Fix: Give each entry a `name`, and a resource a `uri` with a scheme. Leave out unset fields instead of
    sending null.
    """
    for pointer, entry in wire_of(server).entries.items():
        yield from _faults(pointer, entry, pointer.split("/")[1])


def _faults(pointer: str, entry: Json, kind: str) -> Iterator[Issue]:
    if not isinstance(entry, dict):
        yield Issue(pointer, f"An entry of `{kind}` is {quote(entry)}, not an object.")
        return
    for field, expected in _FIELDS[kind].items():
        at, value = join(pointer, field), entry.get(field, MISSING)
        if value is MISSING:
            if field in _REQUIRED:
                yield Issue(at, f"An entry of `{kind}` has no `{field}`.")
        elif type(value) is not expected:
            yield Issue(at, f"`{field}` is {quote(value)}, not {TYPE_WORDS[expected]}.")
        elif field == "uri" and ":" not in as_text(value):
            yield Issue(at, f"The URI {quote(value)} has no scheme.")
        elif field == "uriTemplate" and str(value).count("{") != str(value).count("}"):
            yield Issue(at, f"The template {quote(value)} has an unmatched brace.")
        elif field == "arguments":
            for position, argument in enumerate(as_list(value)[:100]):
                yield from _faults(join(at, position), argument, field)
