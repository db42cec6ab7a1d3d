"""What the naming rules share."""

from functools import lru_cache

from schema_auditor.analysis.text.lexicon.languages import ENGLISH
from schema_auditor.analysis.text.lexicon.names import PREDICATES, VERSIONED_SUBJECTS
from schema_auditor.analysis.text.lexicon.verbs import SYNONYMS
from schema_auditor.rules.prelude import *

# A namespace before one of these, as in `billing.getInvoice`, has no bearing on the style.
_NAMESPACE = re.compile(r"\A.*(?:[./:]|__)(?=[^_])")
# In order of preference. The last two are a service prefix before another style.
_STYLES = {
    "snake_case": re.compile(r"[a-z0-9]+(?:_(?:[a-z0-9]++|[A-Z0-9]++))*+"),
    "camelCase": re.compile(r"[a-z][a-zA-Z0-9]*"),
    "kebab-case": re.compile(r"(?:[a-z0-9]+|[A-Z]+(?=-))(?:-[a-z0-9]+)*+"),
    "PascalCase": re.compile(r"[A-Z][a-zA-Z0-9]*"),
    "prefix_camelCase": re.compile(r"[a-zA-Z0-9]+_[a-z][a-zA-Z0-9]*"),
    "prefix-snake_case": re.compile(r"[a-zA-Z0-9]+-[a-z0-9_]+"),
}
STYLES = tuple(_STYLES)
PORTABLE_STYLES = frozenset({"snake_case", "camelCase"})
_COMMON_VERBS = tuple(verb for group in SYNONYMS for verb in group if len(verb) > 2 and verb != "set")
_FEWEST_FOR_A_PATTERN = 3


@derived
def styles_of(subject: Tool) -> list[str]:
    """Every style that the name fits: a single word fits several."""
    name = _NAMESPACE.sub("", subject.name).strip("_")
    return [style for style, pattern in _STYLES.items() if pattern.fullmatch(name)]


@lru_cache(maxsize=1024)
def restyle(name: str, style: str) -> str | None:
    """None for a style that takes judgement to apply, and for a name that has no plain words."""
    stem = _NAMESPACE.sub("", name)
    # Digits stay with the letters before them, as in `s3`.
    parts = re.sub(r" (?=\d)", "", " ".join(split_identifier(stem))).split()
    capitals = [part.capitalize() for part in parts]
    forms = {
        "snake_case": "_".join(parts),
        "kebab-case": "-".join(parts),
        "camelCase": "".join(parts[:1] + capitals[1:]),
        "PascalCase": "".join(capitals),
    }
    if style in forms and _STYLES[style].fullmatch(forms[style]):
        return name.removesuffix(stem) + forms[style]
    return None


def rename(name: str) -> Fix:
    changes = "Callers, saved permissions and descriptions that use the old name must follow."
    return Fix(f"Rename to {quote(name)}", (patch.replace("/name", name),), changes=changes)


def spoken_verb(subject: Tool) -> str | None:
    """The word of the name that the description opens with, as a verb that the lists may lack."""
    first, *rest = (*words(subject.description), "", "")[:4]
    parts = name_parts(subject)
    # An object follows a verb: "Align the shapes", "Align selected shapes".
    has_object = rest[0] in ENGLISH or any(word != singular(word) or word in parts for word in rest)
    if first not in parts or has_object:
        return next((part for part in parts if part in (first, singular(first))), None)
    return None


@derived
def has_verb(subject: Tool) -> bool:
    """Counts `is_open`, `html_to_text` and run-together names such as `listfiles` too."""
    if name_action(subject).verb or spoken_verb(subject):
        return True
    return any(map(_holds_verb, name_parts(subject)))


def _holds_verb(part: str) -> bool:
    affixed = part.startswith(("un", "re")) and part[2:] in EFFECTS
    # One letter before a long verb, as in `psubscribe`.
    affixed = affixed or (len(part) > 6 and part[1:] in EFFECTS)
    affixed = affixed or bool(re.search(r"...(?:[^s]ize|ify|ibute|ulate)$", part))
    return affixed or part in PREDICATES or part.startswith(_COMMON_VERBS) or part.endswith(_COMMON_VERBS)


def numbered_names(server: Server, *, of_the_api: bool) -> Iterator[Issue]:
    """A version is the API's where most names carry one, and no other version stands beside this tool."""
    return (issue for issue, is_the_apis in _numbered(server) if is_the_apis == of_the_api)


@derived
def _numbered(server: Server) -> list[tuple[Issue, bool]]:
    names = [name_parts(subject) for subject in server.tools]
    if not any(map(_is_numbered, names)):
        return []
    # Beside `list_schedule_v3_events`, the "v3" of `delete_schedule_v3` is a kind of schedule.
    subjects = {
        parts[at - 1 : at + 2] for parts in names for at in range(1, len(parts) - 2) if parts[at] == "v"
    }
    versioned = {
        position: parts
        for position, parts in enumerate(names)
        if _is_numbered(parts) and parts[-3:] not in subjects
    }
    is_the_pattern = len(versioned) >= _FEWEST_FOR_A_PATTERN and 2 * len(versioned) > len(names)
    stems = Counter(parts[:-2] if _is_numbered(parts) else parts for parts in names)
    return [
        (ends_in_version(position, f"v{parts[-1]}"), is_the_pattern and stems[parts[:-2]] == 1)
        for position, parts in versioned.items()
    ]


def ends_in_version(position: int, version: str) -> Issue:
    return Issue("/name", f"The name ends in a version, {quote(version)}.", index=position)


def _is_numbered(parts: tuple[str, ...]) -> bool:
    return len(parts) > 2 and parts[-2] == "v" and parts[-1].isdigit() and parts[-3] not in VERSIONED_SUBJECTS
