from schema_auditor.rules.behavior._calls import TOOLS_SPEC, a_call, probed
from schema_auditor.rules.prelude import *

_NO_SUCH = r"(?:(?:unknown|unrecogni[sz]ed|unsupported|no such|no handler for) tool|tool not found)"
_ABSENT = r"(?:(?:is |was )?not (?:found|registered|implemented)|does not exist)"


@rule(
    id="handler-missing",
    on=Observation,
    severity=ERROR,
    basis=Basis.LOGIC,
    sources=[TOOLS_SPEC],
    bad=[
        Case(probed(Ending.TOOL_ERROR, excerpt="Unknown tool: get_invoice"), at=""),
        Case(probed(Ending.RPC_ERROR, code=-32602, excerpt="Tool get_invoice not found"), at=""),
    ],
    good=[
        Case(probed(Ending.TOOL_ERROR, excerpt="Tool get_invoice: not found"), why="That is the invoice."),
        Case(probed(Ending.TOOL_ERROR, excerpt="Unknown tool: hammer"), why="That is an argument."),
        Case(probed(Ending.TOOL_ERROR, excerpt="Tool get_invoice is not implemented for drafts.")),
    ],
)
def check(call: Observation, context: Context) -> Iterator[Issue]:
    """The server lists a tool, and then says that it has no such tool.

    Why: The model is offered a tool that can never work.

    Fix: Handle the tool under exactly its listed name, or do not list it.
    """
    # A tool may be asked about itself, as about any other.
    if not (call.is_valid and call.outcome.is_error) or call.tool in call.arguments.values():
        return
    name = rf"['\"`]?{re.escape(call.tool)}(?![\w-])['\"`]?"
    if re.search(rf"(?i)(?:{_NO_SUCH}:? {name}|\btool {name} {_ABSENT})(?! [a-z])", call.excerpt):
        yield Issue("", f"{a_call(call)} failed with {quote(call.excerpt, 100)}.")
