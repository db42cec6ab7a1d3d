"""What goes into a suggested description, and what comes out."""

from enum import StrEnum

from schema_auditor.model.frozen import frozen


@frozen
class Facts:
    """What the caller read in the source, in any grammatical shape."""

    purpose: str | None = None
    use_when: str | None = None
    not_for: str | None = None
    returns: str | None = None
    side_effects: str | None = None
    prerequisites: str | None = None
    limits: str | None = None


class Advice(StrEnum):
    REWRITE = "rewrite"
    LEAVE_UNCHANGED = "leave-unchanged"
    NEEDS_FACTS = "needs-facts"
    """Nothing better can be written until a question is answered."""


@frozen
class KnownFact:
    topic: str
    """A field of Facts."""
    text: str
    origin: str
    """`caller`, or a pointer into the tool."""


@frozen
class Contrast:
    sibling: str
    differences: tuple[str, ...]


@frozen
class Question:
    fact: str
    """The field of Facts that takes the answer."""
    question: str
    look_in: str


@frozen
class ParameterNeed:
    parameter: str
    """Its path, such as `lines[].amount`."""
    must_state: tuple[str, ...]


class Concern(StrEnum):
    """Worst first."""

    UNSAFE = "unsafe"
    CONFLICT = "conflict"
    DROPPED = "dropped"
    UNSUPPORTED = "unsupported"
    PROMOTIONAL = "promotional"


@frozen
class Remark:
    concern: Concern
    message: str


@frozen
class RankChange:
    """A tool's place in a search of its server, with the old description and with the draft."""

    query: str
    tool: str
    before: int | None
    after: int | None


@frozen
class DraftReview:
    remarks: tuple[Remark, ...]
    """Empty means that nothing was found against the draft, not that it is true."""
    token_change: int
    ranks: tuple[RankChange, ...]


@frozen
class Suggestion:
    tool: str
    status: Advice
    text: str | None
    """None where neither the old text nor the facts give the purpose."""
    facts: tuple[KnownFact, ...]
    left_out: tuple[Remark, ...]
    """What the text leaves out of the old description or the caller's facts, and why."""
    nearest: Contrast | None
    questions: tuple[Question, ...]
    draft: DraftReview | None
    tokens_before: int
    tokens_after: int
    """Of the whole tool."""
    parameter: str | None = None
    """The parameter that the text describes, if not the tool."""
    parameters: tuple[ParameterNeed, ...] = ()
    """Those whose description is missing, or lacks something."""
