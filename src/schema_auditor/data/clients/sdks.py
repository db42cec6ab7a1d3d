"""The official SDK clients, each in both major versions. tests/rules/test_sdk_verdicts.py runs them."""

from schema_auditor.data.clients.limit import (
    CALL,
    DROP,
    LIST,
    NOTE,
    RUN,
    Evidence,
    Limit,
)

_TYPESCRIPT = Evidence(RUN, "2027-01", "https://github.com/modelcontextprotocol/typescript-sdk")
_PYTHON = Evidence(RUN, "2027-01", "https://github.com/modelcontextprotocol/python-sdk")
_ON_SDK_1 = "loses all of the server's tools on SDK 1"
_UNCOMPILABLE = f"{_ON_SDK_1}, and fails the tool's calls on SDK 2"
_REFUSES_RESULT = "turns the result into an error"
_IF_RETURNED = "fails a call whose result has that part"

# @modelcontextprotocol/sdk 1.32.3 and @modelcontextprotocol/client 2.6.0
TYPESCRIPT = (
    Limit("field-malformed", LIST, _TYPESCRIPT),
    Limit("field-coercible", LIST, _TYPESCRIPT),
    Limit("input-root", LIST, _TYPESCRIPT),
    Limit("output-root", LIST, _TYPESCRIPT),
    Limit("property-boolean", LIST, _TYPESCRIPT, _ON_SDK_1),
    Limit("output-property-boolean", LIST, _TYPESCRIPT, _ON_SDK_1),
    Limit("property-malformed", LIST, _TYPESCRIPT, _ON_SDK_1),
    Limit("output-uncompilable", LIST, _TYPESCRIPT, _UNCOMPILABLE),
    Limit("output-dialect", CALL, _TYPESCRIPT, "fails the tool's calls on SDK 2", refused="draft-04 unknown"),
    Limit("output-items-list", CALL, _TYPESCRIPT, "fails the tool's calls on SDK 2"),
    Limit("result-off-schema", CALL, _TYPESCRIPT, _REFUSES_RESULT),
    Limit("result-off-format", CALL, _TYPESCRIPT, _REFUSES_RESULT),
    Limit("header-invalid", DROP, _TYPESCRIPT, "drops the tool, except over stdio"),
    Limit("cache-field-malformed", LIST, _TYPESCRIPT),
    Limit("cache-field-coercible", LIST, _TYPESCRIPT),
)

# mcp 1.30.0 and 2.4.1
PYTHON = (
    Limit("field-malformed", LIST, _PYTHON),
    Limit("input-root", LIST, _PYTHON),
    Limit("output-root", LIST, _PYTHON),
    Limit("property-malformed", LIST, _PYTHON),
    Limit("output-invalid", CALL, _PYTHON),
    Limit("output-ref-unresolved", NOTE, _PYTHON, _IF_RETURNED),
    Limit("result-off-schema", CALL, _PYTHON, _REFUSES_RESULT),
    Limit("header-invalid", DROP, _PYTHON),
    Limit("cache-field-malformed", LIST, _PYTHON),
)
