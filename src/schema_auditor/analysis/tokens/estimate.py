"""An estimate of Claude's count from the shape of the text, for Python 3.11, where ctok is absent."""

from string import ascii_lowercase, ascii_uppercase, digits, punctuation

_CLASSES = {
    "a": ascii_lowercase.encode(),
    "A": ascii_uppercase.encode(),
    "0": digits.encode(),
    ".": punctuation.encode(),
    # The first byte of a character in UTF-8 tells its script well enough.
    "2": bytes(range(0xC0, 0xE0)),
    "k": b"\xe3",
    "3": bytes([*range(0xE0, 0xE3), *range(0xE4, 0xF0)]),
    "4": bytes(range(0xF0, 0x100)),
}
_SHAPES = bytes(
    next((ord(shape) for shape, members in _CLASSES.items() if byte in members), ord(" "))
    for byte in range(256)
)
_FEATURES = b"a,aaaaaa,aaaaaaaaa,A,aA,0,.,...,.a,.A, a, A,. ,2,k,3,4".split(b",")


def features(text: str) -> list[int]:
    shape = text.encode(errors="replace").translate(_SHAPES)
    return [shape.count(feature) for feature in _FEATURES]


def count(text: str, weights: tuple[float, ...]) -> int:
    tokens = sum(weight * times for weight, times in zip(weights, features(text), strict=True))
    return max(round(tokens), 1 if text else 0)
