"""One message for whatever ended an operation."""

import os
import traceback
from pathlib import Path

from schema_auditor.model.errors import AuditError
from schema_auditor.model.text import printable


def explain(error: Exception) -> str:
    return "\n".join(map(printable, _cause(error).splitlines()))


def _cause(error: Exception) -> str:
    if isinstance(error, AuditError):
        return str(error)
    try:
        os.getcwd()  # noqa: PTH109
    except OSError:
        return "The current folder no longer exists. Start schema-auditor again from one that does."
    if isinstance(error, MemoryError):
        return "There is not enough memory for this input."
    # The exception's own text may hold a secret.
    place = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{Path(place.filename).name}:{place.lineno}"
    return f"schema-auditor itself failed ({type(error).__name__} at {where}). Please report this."
