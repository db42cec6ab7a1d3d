"""Which tools a probe calls, and why it leaves the others alone."""

import time
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from schema_auditor.analysis.samples.arguments import Violation, valid_arguments
from schema_auditor.analysis.samples.sampler import Sample
from schema_auditor.analysis.text.writing_params import names_change
from schema_auditor.analysis.views import Tool
from schema_auditor.model.errors import unknown
from schema_auditor.model.json_value import Json, JsonObject, as_object
from schema_auditor.model.observation import VALID, Ending, Observation
from schema_auditor.model.text import quote
from schema_auditor.sources.probe.addresses import invented_address, strings_in
from schema_auditor.sources.probe.eligibility import objection, remedy

OUT_OF_TIME = "the time ran out; --timeout allows more"

_MOST_TOOLS = 100


@dataclass(eq=False)
class Subject:
    """A tool that may be called, and how its calls have gone."""

    index: int
    tool: Tool
    sample: Sample
    given: JsonObject
    is_named: bool
    is_reader: bool
    """Any other tool gets one call, and no value from a result: with a real id it could do real harm."""
    seen: list[Observation] = field(default_factory=list)
    sent: list[JsonObject] = field(default_factory=list)
    gist: str = ""
    """Of the last result."""
    rows: int = 0
    """The records in it, if they are all that it lists."""
    seconds: float = 0
    """How long its slowest valid call took."""
    complaint: str = ""
    """The redacted text of the last failure or empty result, which may say what would work."""
    is_done: bool = False

    @property
    def was_accepted(self) -> bool:
        """Its last call."""
        return not self.is_done and self.seen[-1].outcome is Ending.OK

    def may_send(self, arguments: JsonObject) -> bool:
        return not (
            invented_address(self.tool, arguments, self.given) or _unasked_change(arguments, self.given)
        )


@dataclass(frozen=True)
class Call:
    subject: Subject
    arguments: JsonObject
    kind: str = VALID
    param: str = ""
    pointer: str = ""

    @classmethod
    def of(cls, subject: Subject, fault: Violation) -> "Call":
        return cls(subject, fault.arguments, fault.kind.value, fault.path, fault.pointer)


@dataclass
class Plan:
    subjects: list[Subject] = field(default_factory=list)
    """The named tools first, in the order of their naming."""
    left_alone: dict[str, str] = field(default_factory=dict)
    needs: dict[str, tuple[str, ...]] = field(default_factory=dict)


def by_name(definitions: list[Json]) -> dict[str, dict[int, Tool]]:
    """A call names a tool, so it could reach any definition of that name."""
    namesakes: dict[str, dict[int, Tool]] = defaultdict(dict)
    for index, tool in enumerate(map(Tool, definitions)):
        namesakes[tool.label(index)][index] = tool
    return dict(namesakes)


def plan_calls(
    definitions: list[Json],
    named: Collection[str],
    arguments: Mapping[str, JsonObject],
    seconds: float,
    doubted: Collection[str] = (),
) -> Plan:
    deadline = time.monotonic() + seconds
    tools, plan = by_name(definitions), Plan()
    for name in (*named, *arguments):
        if name not in tools:
            raise unknown("tool to probe", name, tools)
    for name in dict.fromkeys((*named, *arguments, *tools)):
        if len(plan.subjects) == _MOST_TOOLS:
            plan.left_alone[name] = f"a probe calls at most {_MOST_TOOLS} tools, the named ones first"
        elif time.monotonic() > deadline:
            plan.left_alone[name] = OUT_OF_TIME
        elif name in doubted and name not in named:
            plan.left_alone[name] = "the review found an effect that its definition does not tell"
        elif reason := _add(plan, tools[name], name in named, name in doubted, arguments.get(name, {})):
            plan.left_alone[name] = reason
    return plan


def _add(
    plan: Plan, namesakes: dict[int, Tool], is_named: bool, is_doubted: bool, given: JsonObject
) -> str | None:
    """Or say why not."""
    index, tool = next(iter(namesakes.items()))
    if not tool.name:
        return "it has no name"
    reason = next(filter(None, map(objection, namesakes.values())), None)
    if reason and not is_named:
        return (
            reason + remedy(tool) if len(namesakes) == 1 else f"its name is listed twice, and once {reason}"
        )
    if as_object(tool.fields.get("execution")).get("taskSupport") == "required":
        return "it runs only as a task"
    sample = valid_arguments(tool, given)
    if sample is None and given:
        return "the supplied arguments do not fit its inputSchema"
    if sample is None:
        return "no valid arguments could be derived from its inputSchema; supply some"
    for argument, refusal in (
        (invented_address(tool, sample.value, given), "invents no URL or host"),
        (_unasked_change(sample.value, given), "sends no value that names a change"),
    ):
        if argument:
            plan.needs[tool.name] = tuple(dict.fromkeys((argument, *sample.made_up)))
            return f"a probe {refusal}; supply the argument {quote(argument)}"
    plan.subjects.append(Subject(index, tool, sample, given, is_named, not (reason or is_doubted)))
    return None


def _unasked_change(arguments: JsonObject, given: JsonObject) -> str | None:
    """The first argument that names a change, unless the user supplied it."""
    supplied = set(strings_in(given))
    return next(
        (
            keys[0]
            for keys, text in strings_in(arguments)
            if (keys, text) not in supplied and names_change(text)
        ),
        None,
    )
