"""What must never be carried from audited text, or from the caller's, into ours."""

from schema_auditor.analysis.safety.credentials import find_credentials, mask_credentials
from schema_auditor.analysis.safety.hidden_text import hidden_positions, without_hidden
from schema_auditor.analysis.safety.orders import find_order


def hazards(text: str) -> list[str]:
    """Each completes "It ...", and repeats nothing of the text."""
    found = ["has hidden characters"] if hidden_positions(text) else []
    if credentials := find_credentials(without_hidden(text)):
        found.append(f"holds what looks like {credentials[0].kind}")
    if order := find_order(text):
        found.append(f"tells the model {order.aim}")
    return found


def scrubbed(text: str) -> str:
    return mask_credentials(without_hidden(text))
