from schema_auditor.rules.spec._prelude import *

_ICON = {"src": "https://example.com/invoice.png", "mimeType": "image/png", "sizes": ["48x48"]}
_FIELDS: FieldTests = {
    "src": ("a URI", lambda value: isinstance(value, str)),
    "mimeType": ("a string", lambda value: isinstance(value, str)),
    "sizes": ("a list of strings", is_text_list),
    "theme": ("light or dark", lambda value: value in ("light", "dark")),
}


@rule(
    id="icon-invalid",
    on=Tool,
    severity=ERROR,
    basis=Basis.SPEC,
    sources=[f"{SPEC}/basic"],
    bad=[
        Case(tool(icons=[_ICON | {"sizes": "48x48"}]), at="/icons/0/sizes"),
        Case(tool(icons=[{"mimeType": "image/png"}]), at="/icons/0/src"),
        Case(tool(icons=[{"src": "file:///invoice.png"}]), at="/icons/0/src"),
    ],
    good=[Case(tool(icons=[_ICON, {"src": "data:image/png;base64,AAAA", "theme": "dark"}]))],
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """An icon is malformed, or has an address that clients must refuse.

    Why: A malformed icon fails the whole list, and only `https:` and `data:` icons may be shown.

    Fix: Send `{"src": "https://...", "mimeType": "image/png", "sizes": ["48x48"]}`, or use a `data:` URI.

    Severity: A warning where only the icon is lost: for its address, or on a revision before 2025-11-25.
    """
    severity = WARNING if is_before(context, WITH_NAMES_AND_DIALECT) else None
    for position, icon in enumerate(as_list(tool.fields.get("icons"))):
        at = f"/icons/{position}"
        if "src" not in as_object(icon):
            at += "/src" if isinstance(icon, dict) else ""
            facts = hurt_by(Fault.FIELD_MALFORMED, "icons")
            yield Issue(at, "An icon must be an object with a `src`.", severity=severity, clients=facts)
            continue
        for field, (expected, accepts) in _FIELDS.items():
            if field in icon and not accepts(icon[field]):
                is_unset = icon[field] is None and field != "src"
                fault = Fault.FIELD_NULL if is_unset else Fault.FIELD_MALFORMED
                message = f"The icon's `{field}` is {quote(icon[field])}, not {expected}."
                facts = hurt_by(fault, "icons/theme" if field == "theme" else "icons")
                yield Issue(f"{at}/{field}", message, severity=severity, clients=facts)
        if isinstance(icon["src"], str) and not icon["src"][:6].lower().startswith(("https:", "data:")):
            yield Issue(f"{at}/src", "The icon's address is neither `https:` nor `data:`.", severity=WARNING)
