from schema_auditor.rules.spec._prelude import *

_LABEL = r"[A-Za-z](?:-*+[A-Za-z0-9])*+"
_KEY = rf"(?:{_LABEL}(?:\.{_LABEL})*+/)?(?:[A-Za-z0-9](?:[_.-]*+[A-Za-z0-9])*+)?"


@rule(
    id="meta-key-invalid",
    on=Tool,
    severity=INFO,
    basis=Basis.SPEC,
    sources=[f"{SPEC}/basic"],
    generated=True,
    bad=[Case(tool(_meta={"billing team": "north"}), at="/_meta/billing team")],
    good=[Case(tool(_meta={"com.example/cost-centre": "north", "anthropic/alwaysLoad": True, "ui": {}}))],
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A `_meta` key does not have the form that the specification gives.

    Why: The form keeps one vendor's keys from clashing with another's. No known client enforces it.

    Fix: Write the key as `com.example/name`, where the name starts and ends with a letter or a digit.
    """
    for key in as_object(tool.fields.get("_meta")):
        if not re.fullmatch(_KEY, key):
            yield Issue(join("/_meta", key), f"{quote(key)} is not a valid `_meta` key.")
