"""What a saved report holds beside its tools. Its source is never read, so it can start nothing."""

from dataclasses import replace
from pathlib import Path

from schema_auditor.model.catalog import Catalog, Flaw, Wire
from schema_auditor.model.codec import from_plain
from schema_auditor.model.json_value import as_object
from schema_auditor.model.observation import ProbeLog
from schema_auditor.sources.files import naming, read_document


def with_observations(catalog: Catalog, path: str | Path) -> Catalog:
    saved = as_object(read_document(path))
    if "format" not in saved:
        return catalog
    with naming(path):
        return replace(
            catalog,
            flaws=(*catalog.flaws, *(from_plain(Flaw, flaw) for flaw in saved.get("flaws") or ())),
            wire=from_plain(Wire, saved["wire"]) if saved.get("wire") else None,
            probe=from_plain(ProbeLog, saved["probe"]) if saved.get("probe") else None,
        )
