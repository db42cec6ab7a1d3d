"""The form of one line of client data."""

from enum import StrEnum
from typing import Literal, NamedTuple

from schema_auditor.clients.evidence import Evidence

Fault = StrEnum(
    "Fault",
    # Amounts, for a limit with `most`.
    "NAME_LENGTH PARAM_LENGTH DESCRIPTION_LENGTH PARAM_DESCRIPTION_LENGTH INSTRUCTIONS_LENGTH TOOL_COUNT "
    "REQUEST_OPTIONAL_PARAMS REQUEST_UNION_PARAMS SCHEMA_BYTES SCHEMA_PROPERTIES SCHEMA_LEVELS "
    "SCHEMA_CHARACTERS SCHEMA_ENUM_VALUES LONG_ENUM_CHARACTERS RESULT_TOKENS RESULT_CHARACTERS ERROR_LENGTH "
    "NESTED_MAX_LENGTH "
    # Words and characters, for a limit with `refused` or `allowed`.
    "NAME_CHARACTER NAME_START NAME_RESERVED PARAM_CHARACTER PARAM_START PARAM_NAME KEYWORD ROOT_KEYWORD "
    "REF_SIBLING FORMAT PATTERN_FEATURE INPUT_DIALECT OUTPUT_DIALECT LISTING_FIELD "
    # Fields, for the same: `title`, `inputSchema/required`, `nextCursor`, or `tool` for a whole entry.
    "FIELD_MALFORMED FIELD_NULL "
    # A keyword whose value has the wrong JSON type, and `null` or `other` in place of a subschema.
    "KEYWORD_MALFORMED SUBSCHEMA_MALFORMED "
    # Forms of the list and of a tool's fields.
    "FIELD_COERCIBLE NAME_EMPTY NAME_COLLISION CACHE_FIELD_MALFORMED CACHE_FIELD_COERCIBLE NAME_DUPLICATE "
    "DESCRIPTION_EMPTY SERVER_NAME_UNDERSCORE HEADER_INVALID UI_META_MALFORMED "
    # Invalid input schemas.
    "INPUT_ROOT INPUT_REF_UNRESOLVED INVALID_2020 INVALID_2020_AS_DECLARED INVALID_DRAFT_07 NOT_A_SCHEMA "
    "PROPERTY_MALFORMED PROPERTY_COERCIBLE PROPERTY_IS_LIST UNPARSABLE ITEMS_LIST "
    # Valid forms of an input schema.
    "PARAM_EMPTY PARAM_OPTIONAL PARAM_UNTYPED OPTIONAL_WITH_DEFAULT TYPE_MISSING NO_TYPE_HINT TYPE_LIST "
    "NULLABLE_UNION PROPERTY_BOOLEAN SUBSCHEMA_BOOLEAN OBJECT_OPEN ROOT_WITHOUT_PROPERTIES PROPERTIES_EMPTY "
    "PROPERTIES_ON_NON_OBJECT REQUIRED_NOT_BESIDE REQUIRED_PRUNED ARRAY_WITHOUT_ITEMS RECURSION "
    "ARRAY_WITHOUT_ITEMS_INLINE MIN_ITEMS_ABOVE_1 ANY_OF_BESIDE_TYPE ALL_OF_NESTED ALL_OF_CONFLICT "
    "ENUM_NOT_STRINGS ENUM_EMPTY_STRING ENUM_OF_CONTAINERS ENUM_MISTYPED NUMBER_PAST_INT64 "
    "VALUE_NOT_NORMAL REF_NOT_POINTER REF_NOT_URI PROPERTIES_BESIDE_COMBINATOR "
    # Output schemas and results.
    "OUTPUT_ROOT OUTPUT_INVALID OUTPUT_UNCOMPILABLE OUTPUT_REF_UNRESOLVED OUTPUT_PROPERTY_BOOLEAN "
    "OUTPUT_ITEMS_LIST OUTPUT_TUPLE_CLOSED RESULT_OFF_SCHEMA RESULT_OFF_FORMAT RESULT_ONLY_TEXT "
    "RESULT_ONLY_STRUCTURED RESULT_MALFORMED RESULT_NOT_OBJECT RESULT_ROUNDED "
    # A live server: its start and its pages, and arguments that it refuses.
    "STARTUP_SECONDS HANDSHAKE_MALFORMED HANDSHAKE_NULL LIST_PAGED ARGUMENT_AS_TEXT ARGUMENT_ADDED "
    "META_REFUSED NOTIFICATION_ANSWERED SSE_ONLY UNKNOWN_METHOD NO_TOOLS_CAPABILITY LIST_CHANGED_LOOP "
    "MEDIA_TYPE GET_STATUS",
)


class Harm(StrEnum):
    """What a fault does to a client. Each value is the default wording."""

    REQUEST = "refuses every request"
    LIST = "loses all of the server's tools"
    DROP = "drops the tool"
    CALL = "fails the tool's calls"
    REVIEW = "fails the server in review"
    CHANGE = "changes the tool without notice"
    TRIM = "hides it from the model"
    NOTE = "is affected only in some set-ups"


REQUEST, LIST, DROP, CALL, REVIEW, CHANGE, TRIM, NOTE = Harm


class Limit(NamedTuple):
    fault: Fault
    harm: Harm
    evidence: Evidence
    says: str = ""
    """Replaces the harm's wording."""
    most: int | None = None
    """For a fault that is an amount: the largest that is accepted."""
    unit: str = ""
    refused: str = ""
    """For a fault that is a word or a character: those that it applies to, separated by spaces."""
    allowed: str = ""
    """Or the only ones that it does not apply to."""
    cap: Literal["warning", "info"] | None = None
    """Lowers the severity: where sources conflict, or where thin evidence would hit many working tools."""
