"""The calls that a probe means to make to one tool."""

from itertools import islice

from schema_auditor.analysis.samples import Fault, invalid_arguments, valid_arguments
from schema_auditor.analysis.views import Tool
from schema_auditor.model.json_value import JsonObject, as_object
from schema_auditor.model.observation import Observation
from schema_auditor.model.text import quote
from schema_auditor.sources.probe_safety import invented_address, why_unsafe

_MOST_CANDIDATES = 60


class LeftAlone(Exception):
    """A tool is not to be called, for the reason given."""


def check_callable(planned: Tool, listed: list[Tool], *, is_named: bool) -> None:
    """`listed` is every tool that now has the name, since any of them may take the call."""
    if not is_named and (reason := next(filter(None, map(why_unsafe, listed)), None)):
        raise LeftAlone(reason)
    if not listed:
        raise LeftAlone("the server no longer lists it")
    if any(tool.fields.get("inputSchema") != planned.fields.get("inputSchema") for tool in listed):
        raise LeftAlone("its name was listed with differing input schemas")
    if any(as_object(tool.fields.get("execution")).get("taskSupport") == "required" for tool in listed):
        raise LeftAlone("it runs only as a task")


def plan_calls(index: int, tool: Tool, given: JsonObject) -> list[Observation]:
    """A valid call, then one invalid call for each kind of fault. None has an outcome yet."""
    sample = valid_arguments(tool, given)
    if sample is None:
        raise LeftAlone(
            "the supplied arguments do not fit its schema"
            if given
            else "no valid arguments could be derived; supply some"
        )
    if name := invented_address(sample.value, given):
        raise LeftAlone(f"it needs a real address; supply the argument {quote(name)}")
    invalid: dict[Fault, Observation] = {}
    for found in islice(invalid_arguments(tool, sample.value), _MOST_CANDIDATES):
        if found.kind not in invalid and not invented_address(found.arguments, given):
            invalid[found.kind] = Observation(
                index, tool.name, found.arguments, found.kind.value, found.path, found.pointer
            )
    return [Observation(index, tool.name, sample.value), *invalid.values()]
