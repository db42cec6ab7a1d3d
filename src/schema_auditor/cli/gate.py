"""What a run in CI says beside its report."""

import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click

from schema_auditor.model.change import Change
from schema_auditor.model.errors import AuditError
from schema_auditor.model.finding import Finding
from schema_auditor.model.options import ACCEPTED_FILE
from schema_auditor.model.report import Report
from schema_auditor.model.text import printable
from schema_auditor.render.digest import acceptance_for, reasons_to_fail


def say_why(changes: list[Change], findings: list[Finding], others: list[str]) -> list[str]:
    """Prints and returns why the run fails. Empty if it passes."""
    if reasons := reasons_to_fail(changes, findings) + others:
        click.echo("\n- ".join(["Failed because of:", *reasons]), err=True)
    if changes:
        click.echo(f"If a break is intended, add this to {ACCEPTED_FILE}, with your reason:", err=True)
        click.echo("\n".join(map(printable, acceptance_for(changes[0]).split("\n"))), err=True)
    return reasons


def stale_snapshot(snapshot: Path, report: Report) -> list[str]:
    from schema_auditor.api.snapshot import staleness

    if not (fault := staleness(snapshot, report)):
        return []
    command = report.source.command
    source = shlex.join(("--", *command) if command else (report.source.label,))
    renew = f"schema-auditor dump -o {shlex.quote(str(snapshot))} {source}"
    return [printable(f"The snapshot {snapshot} {fault}. Run this and commit it: {renew}")]


@contextmanager
def workflow_commands_off() -> Iterator[None]:
    """Keeps GitHub from reading audited text in the log as a workflow command."""
    token = os.urandom(16).hex()
    click.echo(f"::stop-commands::{token}", err=True)
    try:
        yield
    finally:
        click.echo(f"::{token}::", err=True)


def tell_github(report: Report, reasons: list[str]) -> None:
    from schema_auditor.api.exports import source_path
    from schema_auditor.render.github import annotations
    from schema_auditor.render.markdown import summary_markdown

    for line in annotations(report, partial(source_path, report)):
        click.echo(line, err=True)
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with Path(summary).open("a", encoding="utf-8") as file:
                print(summary_markdown(report, reasons), file=file)
        except OSError as error:
            raise AuditError(f"Could not write the step summary: {error.strerror}.") from None
