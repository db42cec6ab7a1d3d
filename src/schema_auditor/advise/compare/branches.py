"""Which branch of one union corresponds to a branch of another."""

import json
from functools import cache, cached_property

from schema_auditor.analysis.schema.alternatives import Alternative, alternatives
from schema_auditor.analysis.schema.keywords import TYPES
from schema_auditor.analysis.schema.values import identity
from schema_auditor.model.text import quote


class Branches:
    """The alternatives of one value."""

    def __init__(self, shapes: list[Alternative]) -> None:
        self.shapes = shapes
        self.types = {name for shape in shapes for name in shape.types}
        self.tags = cache(_tags)

    def of_type(self, type_name: str) -> list[Alternative]:
        return [shape for shape in self.shapes if type_name in shape.types]

    def declares_anywhere(self, name: str) -> bool:
        return any(name in shape.names for shape in self.shapes)

    def declares(self, name: str, shape: Alternative, origin: "Branches") -> bool:
        """Whether `name` is declared by a branch that a value written for `shape`, of `origin`, can match."""
        return any(
            name in option.names
            and all(needed in shape.names or needed in shape.required for needed in option.required)
            and self._fits(option, origin.tags(shape))
            for option in self.shapes
        )

    def label(self, shape: Alternative) -> str:
        """Tells a branch from the others, for messages."""
        if not self.tags(shape):
            return "one branch of its union"
        name, tags = min(self.tags(shape).items(), key=lambda tag: len(tag[1]))
        return f"objects whose {quote(name)} is {quote(json.loads(min(tags)))}"

    def nearest(self, shape: Alternative, type_name: str, origin: "Branches") -> Alternative | None:
        """The branch most like `shape`, which is one of `origin`. A poor choice costs only precision."""
        options = [option for option in self.of_type(type_name) if option.members is None]
        if len(options) < 2 and len(origin.of_type(type_name)) < 2:
            return next(iter(options), None)
        tags = origin.tags(shape)

        def likeness(option: Alternative) -> tuple[bool, int, bool]:
            unlike = len(shape.names.keys() ^ option.names.keys())
            unlike += len(shape.required.keys() ^ option.required.keys())
            same_position = origin.shapes.index(shape) == self.shapes.index(option)
            return _last(option) == _last(shape), -unlike, same_position

        return max((option for option in options if self._fits(option, tags)), key=likeness, default=None)

    def _fits(self, option: Alternative, tags: dict[str, set[str]]) -> bool:
        return not any(name in tags and tags[name].isdisjoint(own) for name, own in self.tags(option).items())

    @cached_property
    def may_overlap(self) -> bool:
        """Whether a value might match two branches of a `oneOf`, which refuses it."""
        if not any(shape.all("oneOf") for shape in self.shapes):
            return False
        return not all(self._are_apart(self.of_type(name), name) for name in TYPES)

    def _are_apart(self, shapes: list[Alternative], type_name: str) -> bool:
        if len(shapes) < 2:
            return True
        if all(shape.members for shape in shapes):
            return _are_disjoint([set(map(identity, shape.members or ())) for shape in shapes])
        return type_name == "object" and any(
            all(name in shape.required and name in self.tags(shape) for shape in shapes)
            and _are_disjoint([self.tags(shape)[name] for shape in shapes])
            for name in self.tags(shapes[0])
        )


def _tags(shape: Alternative) -> dict[str, set[str]]:
    """The properties with listed values, which tell the branches of a tagged union apart."""
    inners = {name: alternatives(shape.inner(name)) or [] for name in shape.names}
    single = {name: inner[0].members for name, inner in inners.items() if len(inner) == 1}
    return {name: set(map(identity, members)) for name, members in single.items() if members}


def _last(shape: Alternative) -> object:
    return shape.facets[-1].schema if shape.facets else None


def _are_disjoint(sets: list[set[str]]) -> bool:
    return sum(map(len, sets)) == len(set().union(*sets))
