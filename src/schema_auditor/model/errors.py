from collections.abc import Collection

from schema_auditor.model.text import quote, quote_all

_MOST_LISTED = 20


class AuditError(Exception):
    """The job could not be done. The message names the cause and a way forward, and holds no secret."""


def unknown(kind: str, name: object, known: Collection[str]) -> AuditError:
    """The error for a name that is not among the `known` ones."""
    from difflib import get_close_matches

    nearest = get_close_matches(str(name)[:200], known, n=1)
    guess = f" Did you mean {quote(nearest[0])}?" if nearest else ""
    return AuditError(
        f"Unknown {kind} {quote(name)}.{guess} Known: {quote_all(known, _MOST_LISTED) or 'none'}."
    )
