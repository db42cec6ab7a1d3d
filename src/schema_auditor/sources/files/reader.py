"""Tools from a file, from standard input, or passed in as values."""

import json
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from schema_auditor.model.catalog import Catalog, Exposure, Flaw, Wire
from schema_auditor.model.codec import from_plain
from schema_auditor.model.errors import AuditError
from schema_auditor.model.json_value import Json, JsonObject, as_list, clip, lookup
from schema_auditor.model.limits import MAX_BYTES, MAX_TOOLS, MAX_VALUES
from schema_auditor.model.observation import ProbeLog
from schema_auditor.model.review import Review
from schema_auditor.model.text import REDACTED, printable, shorten
from schema_auditor.sources.files.json_blanking import KEPT_DEPTH
from schema_auditor.sources.files.json_text import Parsed, decode, has_too_many_values, parse_sequence
from schema_auditor.sources.files.listing import IS_CONFIG, SHAPES, TOO_MANY, find_listing, place_flaws

_TOO_LARGE = f"It is larger than {MAX_BYTES // 2**20} MiB, which is the limit."
_INLINE = "The tools passed in"


def read_catalog(path: str | Path, *, observed: bool = False) -> Catalog:
    return parse_catalog(read_bytes(path), str(path), observed=observed)


def parse_catalog(data: bytes, origin: str, *, observed: bool = False) -> Catalog:
    """`origin` names the data in errors. With `observed`, a report gives its capture and probe too."""
    with naming(origin):
        parsed = _parse(data)
        listing = find_listing(parsed.value)
        # Outside a tool, a pointer drops the index of its top-level value.
        flaws = tuple(
            replace(flaw, pointer=re.sub(r"^/\d+", "", flaw.pointer)) if flaw.index is None else flaw
            for flaw in place_flaws(parsed.flaws, listing.places)
        )
        catalog = Catalog(listing.tools, listing.server, flaws, exposed=_exposures(listing.page))
        return _with_observations(catalog, listing.page) if observed and "format" in listing.page else catalog


def inline_catalog(value: Json) -> Catalog:
    """A string is taken as JSON text, which is how some clients pass nested arguments."""
    try:
        text = value if isinstance(value, str) else _serialise(value)
    except (TypeError, ValueError) as error:
        raise AuditError(f"{_INLINE} are not JSON: {error}. Pass plain dicts and lists.") from None
    return parse_catalog(text.encode(errors="surrogatepass"), _INLINE)


def read_bytes(path: str | Path) -> bytes:
    """Only a regular file: opening a pipe or a device could wait for ever."""
    with naming(path):
        try:
            file = Path(path).expanduser()
            status = file.stat()
            if stat.S_ISDIR(status.st_mode):
                raise AuditError("This is a folder. Give the path of a file.")
            if not stat.S_ISREG(status.st_mode):
                raise AuditError("This is a pipe or a device. Save its content to a file first.")
            if status.st_size > MAX_BYTES:
                raise AuditError(_TOO_LARGE)
            return file.read_bytes()
        except OSError as error:
            tried = "" if file.is_absolute() else f" Looked in {printable(str(Path.cwd()))}."
            raise AuditError(f"{error.strerror}.{tried}") from None
        except (ValueError, RuntimeError):
            raise AuditError("This is not a valid path.") from None


@contextmanager
def reading(path: Path) -> Iterator[str]:
    """The file's text. An AuditError that is raised in the block names the file."""
    text = decode(read_bytes(path))
    with naming(path):
        yield text


def _parse(data: bytes) -> Parsed:
    if len(data) > MAX_BYTES:
        raise AuditError(_TOO_LARGE)
    # Count without parsing, which would take seconds and a gigabyte.
    if data.count(b'"inputSchema":') > 4 * MAX_TOOLS:
        raise AuditError(TOO_MANY)
    if has_too_many_values(data):
        raise AuditError(f"It holds more than {MAX_VALUES:,} values, which is the limit.")
    text = decode(data)
    try:
        parsed = parse_sequence(text)
    except AuditError:
        # Codex keeps its config in TOML.
        if "\n[mcp_servers." in "\n" + text:
            raise AuditError(IS_CONFIG) from None
        raise
    if not parsed.value:
        raise AuditError(f"It is empty. {SHAPES}")
    return parsed


def _exposures(saved: JsonObject) -> tuple[Exposure, ...]:
    """The places where a dump or report says that it hid a secret, and still does."""

    def is_still_hidden(place: Exposure) -> bool:
        holder = "/server" if place.index is None else f"/tools/{place.index}"
        return REDACTED in str(lookup(saved, holder + place.pointer))

    return tuple(
        filter(is_still_hidden, (from_plain(Exposure, one) for one in as_list(saved.get("exposed"))))
    )


def _with_observations(catalog: Catalog, report: JsonObject) -> Catalog:
    """The report's source is never read, so a report can start nothing."""
    return replace(
        catalog,
        flaws=(*catalog.flaws, *(from_plain(Flaw, flaw) for flaw in as_list(report.get("flaws")))),
        wire=from_plain(Wire, report["wire"]) if report.get("wire") else None,
        review=from_plain(Review, report.get("review") or {}),
        probe=from_plain(ProbeLog, report["probe"]) if report.get("probe") else None,
    )


def _serialise(value: Json) -> str:
    try:
        return json.dumps(value, separators=(",", ":"))
    except RecursionError:
        return json.dumps(clip(value, KEPT_DEPTH))


@contextmanager
def naming(origin: str | Path) -> Iterator[None]:
    """Start each AuditError with what it is about."""
    try:
        yield
    except AuditError as error:
        raise AuditError(f"{printable(shorten(str(origin), 300))}: {error}") from None
