"""A setting is one value that a GM can change: its place in the ruleset, its form field and its words."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Literal, TypeVar, get_args

from django import forms
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise
from msgspec.structs import replace

from insurgency.rules import Effect, Roll
from insurgency.rules.ruleset import Frozen, Value
from tribes.figures import written
from tribes.names import local

Origin = Literal["rule", "house", "changed"]
Part = TypeVar("Part", bound=Frozen)


def in_words(value: Any) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if value is None or value == "":
        return _("none")
    if isinstance(value, Roll):
        return written(value)
    return local(value) if isinstance(value, str) else str(value)


@dataclass(frozen=True)
class Fact:
    """A fact is one value of a ruleset in words, for the rules page or beside its field in a form."""

    label: StrOrPromise
    value: str
    origin: Origin
    default: str = ""


@dataclass(frozen=True)
class Setting:
    # The path names an attribute within the ruleset, such as `name`, `cost.ground` or `effects.capacity`.
    path: str
    label: StrOrPromise
    field: Callable[..., forms.Field]
    origin: Origin
    help: StrOrPromise = ""
    words: Callable[[Any], str] = in_words

    @property
    def name(self) -> str:
        return self.path.replace(".", "_")

    def read(self, part: Any) -> Any:
        outer, _dot, inner = self.path.partition(".")
        if outer == "effects":
            return next((effect.roll for effect in part.effects if effect.value == inner), None)
        return attrgetter(self.path)(part)

    def said(self, part: Any) -> str:
        return self.words(self.read(part))

    def write(self, part: Part, value: Any) -> Part:
        if value == self.read(part):
            return part
        outer, _dot, inner = self.path.partition(".")
        if outer == "effects":
            rolls: dict[str, Roll | None] = {effect.value: effect.roll for effect in getattr(part, outer)}
            rolls[inner] = value
            value = tuple(Effect(each, roll) for each in get_args(Value) if (roll := rolls.get(each)))
        elif inner:
            value = replace(getattr(part, outer), **{inner: value})
        return replace(part, **{outer: value})

    def fact(self, part: Frozen, default: Frozen) -> Fact:
        origin = self.origin if self.read(part) == self.read(default) else "changed"
        return Fact(self.label, self.said(part), origin, self.said(default))
