"""The forms of a report that need more than the report holds."""

from pathlib import Path

from schema_auditor.api import operations
from schema_auditor.model.finding import Location
from schema_auditor.model.json_value import JsonObject
from schema_auditor.model.report import Report
from schema_auditor.render.sarif import report_sarif
from schema_auditor.sources.code.tree import script_of
from schema_auditor.sources.files.positions import Locator
from schema_auditor.sources.files.reader import read_bytes


def sarif(report: Report) -> JsonObject:
    file = report.source.file
    in_file = Locator(read_bytes(file)) if file and Path(file).is_file() else None
    # Code scanning wants a file for every result. The server's script is the nearest thing to one.
    fallback = file if in_file else script_of(report.source.command or (), report.source.cwd)

    def locate(location: Location | None, index: int | None, pointer: str) -> tuple[str, int, int]:
        if location:
            return source_path(report, location.file), location.line, 1
        return _relative(fallback or "README.md"), *(in_file(index, pointer) if in_file else (1, 1))

    return report_sarif(report, locate)


def source_path(report: Report, file: str) -> str:
    """From the current folder, which in CI is the repository's root."""
    return _relative(Path(report.review.source_dir or ".", file))


def html(report: Report, *, body_only: bool = False) -> str:
    from schema_auditor.render.html.page import report_body, report_html

    body = report_body(report, operations.tokens(report), operations.safe_saving(report))
    return body if body_only else report_html(report, body)


def _relative(file: str | Path) -> str:
    path = Path(file).absolute()
    return (path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path).as_posix()
