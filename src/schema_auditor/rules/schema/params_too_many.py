from schema_auditor.rules.prelude import *

_MANY = 15


@rule(
    id="params-too-many",
    on=Tool,
    severity=INFO,
    basis=Basis.VENDOR_ADVICE,
    sources=["OpenAI cookbook, o3/o4-mini function calling guide"],
    bad=[Case(tool({f"line_{number}": param() for number in range(21)}), at="/inputSchema/properties")],
    good=[Case(tool({f"line_{number}": param() for number in range(15)}))],
)
def check(tool: Tool, context: Context) -> Iterator[Issue]:
    """A tool has more than 15 parameters.

    Why: Each one is a chance to go wrong, and OpenAI's models are reliable below about 20.

    Fix: Split the tool by task, and move settings that callers seldom change into the server's configuration.
    """
    total = len({found.name for found in tool.top_params})
    if total > _MANY:
        yield Issue("/inputSchema/properties", f"The tool has {total:,} parameters.")
