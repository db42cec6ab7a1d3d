from enum import StrEnum


class Item(StrEnum):
    """The release checklist, in order."""

    NAME_STYLE = "One name style"
    VERB_AND_OBJECT = "Names have a verb and an object"
    DESCRIPTIONS = "Descriptions of 200-400 characters with the four elements"
    FLAT_SCHEMAS = "Flat schemas"
    ANNOTATIONS = "All four annotations"
    ERRORS_IN_RESULT = "Errors in the result"
    PAYLOADS_BY_URI = "Large payloads by URI"
    VALIDATION = "Server-side validation"
    TOKEN_BUDGET = "Token budget"


class Status(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    NOT_CHECKED = "not-checked"
