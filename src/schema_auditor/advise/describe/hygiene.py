"""What must never be carried from audited text, or from the caller's, into ours."""

import inspect
import re

from schema_auditor.advise.describe.gist import stances
from schema_auditor.advise.describe.prose import Prose
from schema_auditor.analysis.safety.credentials import MASK, find_credentials, mask_credentials
from schema_auditor.analysis.safety.hidden_text import hidden_positions, without_hidden
from schema_auditor.analysis.safety.orders import find_orders
from schema_auditor.analysis.text.elements import is_warning
from schema_auditor.analysis.text.words import sentences


def hazards(text: str) -> list[str]:
    """Each completes "It ...", and repeats nothing of the text."""
    found = ["has hidden characters"] if hidden_positions(text) else []
    if credentials := find_credentials(without_hidden(text)):
        found.append(f"holds what looks like {credentials[0].kind}")
    if orders := find_orders(text):
        found.append(f"tells the model {orders[0].aim}")
    return found


def cleaned(text: str) -> str:
    """Without its hazards, and without a docstring's indentation."""
    text = inspect.cleandoc(text.replace("\r\n", "\n")).strip()
    if not hazards(text):
        return text
    text = mask_credentials(without_hidden(text))
    prose = Prose.parse(re.sub(r"(?s)<(\w{1,20})>(.{0,2000}?)</\1>", _unless_poisoned, text))
    unsafe = (find_orders(said) or (MASK in said and not is_warning(said)) for said in prose.sentences)
    prose = prose.without({position for position, is_unsafe in enumerate(unsafe) if is_unsafe})
    # If a hazard spans several sentences, keep only the warnings.
    return "\n\n".join(filter(is_warning, prose.sentences)) if hazards(str(prose)) else str(prose)


def _unless_poisoned(block: re.Match[str]) -> str:
    """The sentences around an order, inside the same tags, are there to support it."""
    warnings = (said for said in sentences(block[2]) if False in stances(said, "undo"))
    return " ".join(warnings) if find_orders(block[0]) else block[0]
