"""mcp 1.30.0 and 2.4.1. tests/rules/test_sdk_verdicts.py runs both."""

from schema_auditor.clients.declare import Client
from schema_auditor.clients.evidence import RUN, Evidence
from schema_auditor.clients.limit import CALL, DROP, LIST, NOTE, Fault, Limit

_PYTHON = Evidence(RUN, "2027-01", "https://github.com/modelcontextprotocol/python-sdk")


def of_sdk_2(evidence: Evidence) -> tuple[Limit, ...]:
    """What version 2 refuses, in any client that is built on it."""
    fields = Fault.FIELD_MALFORMED, Fault.INPUT_ROOT, Fault.OUTPUT_ROOT
    return (
        *(
            Limit(fault, LIST, evidence)
            for fault in (*fields, Fault.PROPERTY_MALFORMED, Fault.PROPERTY_IS_LIST)
        ),
        Limit(Fault.KEYWORD_MALFORMED, LIST, evidence, refused="$schema"),
        Limit(Fault.OUTPUT_INVALID, CALL, evidence),
        Limit(Fault.RESULT_OFF_SCHEMA, CALL, evidence, "turns the result into an error"),
    )


LIMITS = (
    *of_sdk_2(_PYTHON),
    Limit(Fault.OUTPUT_REF_UNRESOLVED, NOTE, _PYTHON, "fails a call whose result has that part"),
    Limit(
        Fault.RESULT_MALFORMED,
        CALL,
        _PYTHON,
        "turns the result into an error",
        allowed="loose base64 media-type",
    ),
    Limit(Fault.HANDSHAKE_MALFORMED, LIST, _PYTHON, "cannot connect"),
    Limit(Fault.MEDIA_TYPE, LIST, _PYTHON, "cannot connect", refused="other"),
    Limit(Fault.HEADER_INVALID, DROP, _PYTHON),
    Limit(Fault.CACHE_FIELD_MALFORMED, LIST, _PYTHON),
)


CLIENT = Client("sdk-python", LIMITS, rank=5, is_default=True)
