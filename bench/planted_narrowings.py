"""Plants narrowings in real schemas, and counts how each comes back: `python -m bench.planted_narrowings`."""

import copy
import random
from collections import Counter, defaultdict

from jsonschema.validators import validator_for

from schema_auditor.advise.compare.contract import contract_changes
from schema_auditor.analysis.samples.arguments import valid_arguments
from schema_auditor.analysis.views import Tool
from tests.support.corpus import server_names, server_tools

PER_TOOL = 3


def narrowings(schema):
    """Each keyword and value that would make this subschema accept less."""
    kind = schema.get("type")
    if isinstance(schema.get("enum"), list):
        if len(schema["enum"]) > 1:
            yield "enum", schema["enum"][:-1]
    elif "const" in schema:
        return
    elif kind == "string":
        if "pattern" not in schema and "format" not in schema:
            yield "maxLength", min(schema.get("maxLength", 201) - 1, 200)
            yield "minLength", schema.get("minLength", 0) + 1
        yield "pattern", "^[a-z]{2,5}$"
        yield "enum", ["only"]
    elif kind in ("integer", "number"):
        yield "maximum", min(schema.get("maximum", 101) - 1, 100)
        yield "minimum", max(schema.get("minimum", 0) + 1, 1) + ("exclusiveMinimum" in schema)
    elif kind == "array":
        yield "maxItems", min(schema.get("maxItems", 11) - 1, 10)
    elif kind == "object":
        optional = [name for name in schema.get("properties", {}) if name not in schema.get("required", [])]
        if optional:
            yield "required", [*schema.get("required", []), optional[-1]]
        if schema.get("additionalProperties", True) is True:
            yield "additionalProperties", False
    if len(schema.get("anyOf", [])) > 1:
        yield "anyOf", schema["anyOf"][:-1]


def outcome(old, new):
    changes = contract_changes([old], [new])
    before, after = (validator_for(tool.input.root.schema)(tool.input.root.schema) for tool in (old, new))
    examples = [change.example for change in changes if change.example is not None]
    if not all(before.is_valid(example) and not after.is_valid(example) for example in examples):
        return "false example"
    return "breaking, with an example" if examples else changes[0].impact.value if changes else "no change"


def main():
    rng = random.Random(0)
    counts = defaultdict(Counter)
    for server in server_names():
        for raw in server_tools(server):
            old = Tool(raw)
            if not valid_arguments(old):
                continue
            options = [(node.pointer, *edit) for node in old.input.nodes for edit in narrowings(node.schema)]
            for pointer, keyword, value in rng.sample(options, min(PER_TOOL, len(options))):
                edited = copy.deepcopy(raw)
                Tool(edited).input.by_pointer[pointer].schema[keyword] = value
                result = outcome(old, Tool(edited))
                counts[keyword][result] += 1
                if "with an example" not in result:
                    print(f"{result}: {server} {old.name} {pointer} {keyword}")
    for keyword, results in sorted(counts.items()):
        print(keyword, dict(results))
    print("all", dict(sum(counts.values(), Counter())))


if __name__ == "__main__":
    main()
