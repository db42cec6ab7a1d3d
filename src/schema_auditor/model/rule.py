"""A rule, with everything that its tests, docs and explanation come from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from schema_auditor.model.catalog import Catalog
from schema_auditor.model.checklist import Item
from schema_auditor.model.finding import Issue
from schema_auditor.model.frozen import frozen
from schema_auditor.model.json_value import Json
from schema_auditor.model.options import Context
from schema_auditor.model.severity import Severity

Check = Callable[[Any, Context], Iterable[Issue]]


class Basis(StrEnum):
    """Only the first three may give errors."""

    SPEC = "spec"
    LOGIC = "logic"
    CLIENT_LIMIT = "client limit"
    VENDOR_ADVICE = "vendor advice"
    STUDY = "study"
    OPINION = "opinion"
    REVIEW = "the caller's review"


class Skipped(Exception):
    """Raised by a rule that cannot judge its subject. The report gives the reason instead of a pass."""


@frozen
class Case:
    subject: Json
    """One tool, a list of tools, or a Catalog."""
    at: str | None = None
    """Bad cases: where the rule fires."""
    fixed: Json = None
    """Bad cases: the tool after the rule's fix."""
    why: str = ""

    @property
    def catalog(self) -> Catalog:
        if isinstance(self.subject, Catalog):
            return self.subject
        return Catalog(self.subject if isinstance(self.subject, list) else [self.subject])


@dataclass(frozen=True, eq=False, kw_only=True)
class Rule:
    id: str
    on: type
    severity: Severity
    basis: Basis
    sources: list[str]
    """URLs, or short names of the authority."""
    bad: list[Case]
    good: list[Case]
    check: Check
    keywords: tuple[str, ...] = ()
    """For a rule on Node: run only where one of these is present."""
    outputs: bool = False
    """For a rule on Node: run on `outputSchema` too."""
    strict: bool = False
    """Shown only in the strict profile. It always runs, as the checklist needs it."""
    live: bool = False
    """Needs `Catalog.wire`."""
    checklist: Item | None = None
    """The checklist item that fails when this rule fires."""
    yields_to: tuple[str, ...] = ()
    """Rules that name the root cause: their finding at, above or below the same place replaces ours."""
    refused_by: tuple[str, ...] = ()
    """Clients that need the opposite. Selecting one turns the rule off, or an agent would undo its fix."""
    generated: bool = False
    """A generator repeats this fault all over a server, so its findings are displayed as one."""
    asks: str = ""
    """The question that the review puts to the caller."""
    weight: float = 1.0
    """Scales what a finding takes from the score."""
    pydantic: str = ""
    """The fixed form: statements that define `class Args(BaseModel)` or register a tool on `server`."""
    zod: str = ""
    """The fixed form: statements that define `const Args` or register a tool on `server`."""

    @cached_property
    def category(self) -> str:
        return self.check.__module__.split(".")[-2]

    @property
    def fixable(self) -> bool:
        return any(case.fixed is not None for case in self.bad)

    @cached_property
    def doc(self) -> dict[str, str]:
        """The docstring's paragraphs: "Summary", "Why" and "Fix", and maybe "Severity" and "Limits"."""
        summary, *rest = (" ".join(part.split()) for part in (self.check.__doc__ or "").split("\n\n"))
        return {"Summary": summary} | dict(part.split(": ", 1) for part in rest)
