"""One tool on its way through the fix loop: which fixes to try next, and whether to keep them."""

from collections import Counter
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from schema_auditor.analysis.views import Tool
from schema_auditor.engine.fix.patches import patched, touched_by
from schema_auditor.engine.fix.proof import objection
from schema_auditor.model.finding import Finding, Fix
from schema_auditor.model.json_value import MISSING, Json, is_too_deep, lookup


class Step(NamedTuple):
    finding: Finding
    fix: Fix


class Trial(NamedTuple):
    steps: list[Step]
    tool: Tool


class _Stride(IntEnum):
    """How much is tried at once. Each failure narrows it, until the faulty fix is found."""

    EVERYTHING = 0
    ONE_RULE = 1
    ONE_FIX = 2


class Fixing:
    def __init__(self, tool: Tool, errors: Callable[[Tool], Counter[str]]) -> None:
        self.tool = tool
        self._errors = errors
        self.kept: list[Step] = []
        self._earlier: list[Json] = []
        self._dropped: set[tuple[str, str, str]] = set()
        self._stride = _Stride.EVERYTHING

    def attempt(self, findings: list[Finding], unsafe: bool, names: set[str]) -> Trial | None:
        """The tool after its next fixes, or None if none is left. A new name is added to `names`."""
        while steps := self._next_steps(findings, unsafe):
            trial = self._apply(steps, names)
            if not trial.steps:
                self._dropped.update(_fault(step.finding) for step in steps)
            elif self._is_sound(trial):
                names.add(trial.tool.name)
                return trial
            else:
                self._reject(trial)
        return None

    def settle(self, trial: Trial, before: list[Finding], after: list[Finding]) -> bool:
        """Keep the trial if it cured its findings."""
        fewer = Counter(found.rule for found in before) - Counter(found.rule for found in after)
        left = set(map(_fault, after))
        # Removing an array element moves its neighbour's finding into its place.
        uncured = any(_fault(step.finding) in left and not fewer[step.finding.rule] for step in trial.steps)
        if uncured:
            self._reject(trial)
            return False
        self._earlier.append(self.tool.raw)
        self.kept += trial.steps
        self.tool = trial.tool
        return True

    def _next_steps(self, findings: list[Finding], unsafe: bool) -> list[Step]:
        offered = [Step(found, found.fix) for found in findings if found.fix and (unsafe or found.fix.safe)]
        offered = [step for step in offered if _fault(step.finding) not in self._dropped]
        offered = [step for step in offered if step.finding.severity != "info"] or offered
        # Safe fixes go first and apart, as their proofs are about the tool as it stands.
        steps = [step for step in offered if step.fix.safe] or offered
        if self._stride is _Stride.ONE_RULE:
            return [step for step in steps if step.finding.rule == steps[0].finding.rule]
        return steps[:1] if self._stride is _Stride.ONE_FIX else steps

    def _apply(self, steps: list[Step], names: set[str]) -> Trial:
        """A fix that overlaps an earlier one, or whose tests now fail, waits for the next pass."""
        raw, applied = self.tool.raw, []
        edited: set[str] = set()
        for step in sorted(steps, key=_last_elements_first):
            touched = touched_by(step.fix.patch)
            if not edited.isdisjoint(touched) or _overwrites(raw, step.fix):
                continue
            result = patched(raw, step.fix.patch)
            name = Tool(result).name
            if result is not MISSING and (name == self.tool.name or name not in names):
                raw = result
                applied.append(step)
                edited.update(touched)
        # Kept on the original, so that fixing it again, or the next page of its fixes, judges nothing twice.
        return Trial(applied, self.tool.memo.setdefault((Trial, repr(raw)), Tool(raw)))

    def _is_sound(self, trial: Trial) -> bool:
        if is_too_deep(trial.tool.raw) or repr(trial.tool.raw) in map(repr, [*self._earlier, self.tool.raw]):
            return False
        if (errors := self._errors(trial.tool)) and errors - self._errors(self.tool):
            return False
        # Two fixes that are each safe need not be safe together.
        together = [operation for step in trial.steps for operation in step.fix.patch]
        return len(trial.steps) == 1 or not trial.steps[0].fix.safe or not objection(self.tool, together)

    def _reject(self, trial: Trial) -> None:
        if len(trial.steps) == 1:
            self._dropped.add(_fault(trial.steps[0].finding))
            self._stride = _Stride.ONE_RULE
        else:
            self._stride = _Stride(self._stride + 1)


def _fault(finding: Finding) -> tuple[str, str, str]:
    """Unlike the fingerprint, this survives a rename of the tool."""
    return finding.rule, finding.pointer, finding.message


def _last_elements_first(step: Step) -> tuple[bool, int]:
    """Removals from arrays go last and backwards, so that they shift no other fix's target."""
    keys = (edit["path"].rpartition("/")[2] for edit in step.fix.patch if edit["op"] == "remove")
    positions = [int(key) for key in keys if key.isdecimal() and len(key) < 10]
    return bool(positions), -max(positions, default=0)


def _overwrites(raw: Json, fix: Fix) -> bool:
    """Whether `fix` renames a parameter to a name that is taken, which `move` would do silently."""
    targets = (operation["path"] for operation in fix.patch if operation["op"] == "move")
    return any(at.split("/")[-2:-1] == ["properties"] and lookup(raw, at) is not MISSING for at in targets)
