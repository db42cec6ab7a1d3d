"""Turns a fact in any grammatical shape into a Japanese sentence, in the plain or the polite style."""

import re

NOTHING = {"side_effects": "副作用はない", "prerequisites": "事前準備は不要", "returns": "戻り値はない"}

_POLITE = "(?:ます|ません|です|ください)$"
_PREDICATE = "(?:[うくぐすつぬぶむる]|ない|[しれっ]た|だ)$"
_OCCASION = "(?:とき|時|場合|際|ため|前|後)"
_NOUN_AS_VERB = "を[^をの]{0,8}[\u4e00-\u9fff\u30a1-\u30fc]{2}$"

# For each topic, the first pattern that the fact matches is replaced. The results are in the plain style.
_ENDINGS = {
    "purpose": (("(?:ための|(?<=る))ツール(?:です)?$", ""), (f"({_NOUN_AS_VERB})", r"\1する")),
    "use_when": (
        (
            "(?:使う|使用する|利用する|呼び出す|使います|使用します|利用します|呼び出します|ください)$",
            r"\g<0>",
        ),
        ("に(?:使用|利用)$", r"\g<0>する"),
        (f"({_OCCASION})(?:には?|は)?$", r"\1に使う"),
        (f"({_PREDICATE[:-1]}|たい|必要な)$", r"\1ときに使う"),
        (_POLITE, r"\g<0>"),
        ("(?:に|用)?$", "に使う"),
    ),
    "not_for": (
        (f"(?:ない|を使う|を使用する|不向き|対象外|不可)$|{_POLITE}", r"\g<0>"),
        ("を使用$", r"\g<0>する"),
        (f"({_PREDICATE[:-1]}|たい)$", r"\1場合には使わない"),
        ("^(.*?)(?:には?|は)?([（(].*[）)])?$", r"\1には使わない\2"),
    ),
    "returns": ((f"{_PREDICATE}|{_POLITE}", r"\g<0>"), ("(?:を返却|を)?$", "を返す")),
    "side_effects": (
        (f"{_PREDICATE}|{_POLITE}|不可$|なし$|専用$", r"\g<0>"),
        (f"({_NOUN_AS_VERB})", r"\1する"),
        ("$", "を伴う"),
    ),
    "prerequisites": (
        (f"(?:必要|必須|不要|前提)だ?$|必要がある$|{_POLITE}", r"\g<0>"),
        ("済み$", "済みである必要がある"),
        (f"({_PREDICATE[:-1]})(?:こと)?$", r"\1必要がある"),
        ("$", "が必要"),
    ),
    "limits": (),
}
_STEMS = str.maketrans("うくぐすつぬぶむるわかがさたなばまら", "いきぎしちにびみりいきぎしちにびみり")
_SHORT_STEM = "[いきしちにびみりえけげせてでねべめれ見得出]"


def phrase(topic: str, fact: str, polite: bool) -> str:
    fact = fact.rstrip("。．. ")
    for pattern, ending in _ENDINGS[topic]:
        if re.search(pattern, fact):
            return sentence(re.sub(pattern, ending, fact, count=1), polite)
    return sentence(fact, polite)


def sentence(text: str, polite: bool) -> str:
    text = text.rstrip("。") + "。"
    return in_polite_style(text) if polite else text


def in_polite_style(text: str) -> str:
    """The predicate comes last, or just before a closing aside in brackets."""
    return re.sub(r"[^。（]{1,8}(?=(?:（[^（）]*）)?。)", lambda ending: _politely(ending[0]), text)


def is_plain_style(text: str) -> bool:
    return not re.search("ます|です|ません|ください", text) and bool(
        re.search(f"{_PREDICATE[:-1]}(?:。|$)", text)
    )


def _politely(text: str) -> str:
    for pattern, ending in (
        (_POLITE, r"\g<0>"),
        ("する$", "します"),
        ("([はがも])ない$", r"\1ありません"),
        (f"({_SHORT_STEM})ない$", r"\1ません"),
        (f"({_SHORT_STEM})る$", r"\1ます"),
        ("(必要|必須|不要|前提|まで|不可|専用|対象外|不向き|件|[^ん](?=だ))だ?$", r"\1です"),
    ):
        if re.search(pattern, text):
            return re.sub(pattern, ending, text)
    if re.search("[わかがさたなばまら]ない$", text):
        return text[:-3] + text[-3].translate(_STEMS) + "ません"
    if re.search("[^一二三ずの][うくぐすつぬぶむる]$", text):
        return text[:-1] + text[-1].translate(_STEMS) + "ます"
    return text
