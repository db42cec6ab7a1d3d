"""@modelcontextprotocol/sdk 1.32.3 and /client 2.6.0. tests/rules/test_sdk_verdicts.py runs both."""

from schema_auditor.clients.declare import Client
from schema_auditor.clients.evidence import RUN, Evidence
from schema_auditor.clients.limit import CALL, DROP, LIST, Fault, Limit

_TYPESCRIPT = Evidence(RUN, "2027-01", "https://github.com/modelcontextprotocol/typescript-sdk")
_ON_SDK_1 = "loses all of the server's tools on SDK 1"
_UNCOMPILABLE = f"{_ON_SDK_1}, and fails the tool's calls on SDK 2"
_REFUSES_RESULT = "turns the result into an error"
_ON_SDK_2 = "fails the tool's calls on SDK 2"

REFUSED_LISTS = (
    *(Fault.FIELD_MALFORMED, Fault.FIELD_NULL, Fault.FIELD_COERCIBLE, Fault.INPUT_ROOT, Fault.OUTPUT_ROOT),
    *(Fault.PROPERTY_BOOLEAN, Fault.OUTPUT_PROPERTY_BOOLEAN, Fault.PROPERTY_MALFORMED),
    Fault.PROPERTY_COERCIBLE,
)
"""What SDK 1 refuses while it reads the list, in any client that is built on it."""


def of_live_servers(evidence: Evidence) -> tuple[Limit, ...]:
    """What both versions refuse in a handshake or a result, in any client that is built on them."""
    return (
        Limit(Fault.HANDSHAKE_MALFORMED, LIST, evidence, "cannot connect"),
        Limit(Fault.HANDSHAKE_NULL, LIST, evidence, "cannot connect"),
        Limit(Fault.RESULT_MALFORMED, CALL, evidence, _REFUSES_RESULT, refused="form loose base64"),
    )


LIMITS = (
    Limit(Fault.FIELD_MALFORMED, LIST, _TYPESCRIPT),
    Limit(Fault.FIELD_NULL, LIST, _TYPESCRIPT),
    Limit(Fault.FIELD_COERCIBLE, LIST, _TYPESCRIPT),
    Limit(Fault.INPUT_ROOT, LIST, _TYPESCRIPT),
    Limit(Fault.OUTPUT_ROOT, LIST, _TYPESCRIPT),
    Limit(Fault.PROPERTY_BOOLEAN, LIST, _TYPESCRIPT, _ON_SDK_1),
    Limit(Fault.OUTPUT_PROPERTY_BOOLEAN, LIST, _TYPESCRIPT, _ON_SDK_1),
    Limit(Fault.PROPERTY_MALFORMED, LIST, _TYPESCRIPT, _ON_SDK_1),
    Limit(Fault.PROPERTY_COERCIBLE, LIST, _TYPESCRIPT, _ON_SDK_1),
    Limit(Fault.OUTPUT_UNCOMPILABLE, LIST, _TYPESCRIPT, _UNCOMPILABLE),
    Limit(Fault.OUTPUT_REF_UNRESOLVED, LIST, _TYPESCRIPT, _UNCOMPILABLE),
    Limit(Fault.OUTPUT_DIALECT, CALL, _TYPESCRIPT, _ON_SDK_2, refused="draft-04 unknown"),
    Limit(Fault.OUTPUT_ITEMS_LIST, CALL, _TYPESCRIPT, _ON_SDK_2),
    Limit(Fault.RESULT_OFF_SCHEMA, CALL, _TYPESCRIPT, _REFUSES_RESULT),
    Limit(Fault.RESULT_OFF_FORMAT, CALL, _TYPESCRIPT, _REFUSES_RESULT),
    Limit(Fault.OUTPUT_TUPLE_CLOSED, CALL, _TYPESCRIPT, "refuses each result that has this tuple, on SDK 1"),
    *of_live_servers(_TYPESCRIPT),
    Limit(Fault.MEDIA_TYPE, LIST, _TYPESCRIPT, "cannot connect"),
    Limit(Fault.NO_TOOLS_CAPABILITY, LIST, _TYPESCRIPT, "lists no tools, on SDK 2"),
    Limit(Fault.RESULT_MALFORMED, CALL, _TYPESCRIPT, _REFUSES_RESULT, refused="no-result-type"),
    Limit(Fault.HEADER_INVALID, DROP, _TYPESCRIPT, "drops the tool, except over stdio"),
    Limit(Fault.CACHE_FIELD_MALFORMED, LIST, _TYPESCRIPT),
    Limit(Fault.CACHE_FIELD_COERCIBLE, LIST, _TYPESCRIPT),
)


CLIENT = Client("sdk-typescript", LIMITS, rank=4, is_default=True)
