"""GitHub Copilot CLI, with an Anthropic model. It sends nearly anything, and moves constraints into text."""

import re

from schema_auditor.clients.declare import Client
from schema_auditor.clients.evidence import recorded
from schema_auditor.clients.limit import CHANGE, DROP, LIST, NOTE, TRIM, Fault, Limit

_RUN = recorded("https://github.com/github/copilot-cli")

LIMITS = (
    Limit(Fault.FIELD_MALFORMED, DROP, _RUN, refused="tool"),
    Limit(Fault.NAME_DUPLICATE, DROP, _RUN),
    Limit(Fault.NAME_COLLISION, DROP, _RUN),
    Limit(Fault.NAME_LENGTH, CHANGE, _RUN, "cuts off its end", most=64),
    Limit(Fault.NAME_CHARACTER, TRIM, _RUN, "respells such characters", allowed="_ -"),
    Limit(Fault.ROOT_KEYWORD, CHANGE, _RUN, "merges the branches", refused="anyOf oneOf allOf"),
    Limit(Fault.UNKNOWN_METHOD, LIST, _RUN, "cannot connect", refused="exits stalls"),
    Limit(Fault.UNKNOWN_METHOD, NOTE, _RUN, "waits 10 s at each start", refused="silent"),
)


def _respell(name: str) -> str:
    """It also writes non-ASCII names in Punycode, and numbers names that it cuts, so those stay distinct."""
    return re.sub(r"(?=[\x00-\x7f])\W", "-", name)


CLIENT = Client("copilot-cli", LIMITS, rank=17, prefix="{server}-", respell=_respell)
