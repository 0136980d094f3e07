"""The form fields of actions. A sheet's fields take their limits from its stored format."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from msgspec import Struct, inspect
from msgspec.structs import replace

from insurgency.web.forms import ProseField
from operations.features.missions.forms import Data, Fields, group
from operations.features.missions.step import Step
from operations.features.missions.words.terms import FIELDS, TERMS

from .base import Actor

Choices = Iterable[tuple[str, StrOrPromise]]


class Number(forms.IntegerField):
    def __init__(self, label: StrOrPromise, lowest: int = 0, highest: int = 99, initial: int | None = 0):
        super().__init__(label=label, min_value=lowest, max_value=highest, initial=initial, required=False)

    def clean(self, value: Any) -> Any:
        cleaned = super().clean(value)
        return self.initial if cleaned is None else cleaned


def stepped(fields: Fields) -> Fields:
    """Give number fields a button on either side, which spares a phone its keyboard."""
    for field in fields.values():
        field.widget.template_name = "missions/stepper.html"
    return fields


class Inches(forms.FloatField):
    def __init__(self, label: StrOrPromise) -> None:
        super().__init__(label=label, min_value=0, max_value=999, initial=0, required=False)

    def clean(self, value: Any) -> Any:
        return super().clean(value) or 0


class Prose(ProseField):
    def __init__(self, label: StrOrPromise, most: int = 1000, **more: Any) -> None:
        super().__init__(label=label, max_length=most, widget=forms.Textarea({"rows": 2}), **more)


def tick(label: StrOrPromise, initial: bool = False) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, initial=initial)


def terms(*keys: str) -> Choices:
    return [(key, TERMS[key]) for key in keys]


def pick(label: StrOrPromise, choices: Choices, **more: Any) -> forms.ChoiceField:
    offered = list(choices)
    few = len(offered) <= 4 and sum(len(str(words)) for _key, words in offered) < 60
    widget = forms.RadioSelect({"class": "chips"}) if few else forms.Select()
    more.setdefault("initial", offered[0][0] if offered else None)
    return forms.ChoiceField(label=label, choices=offered, widget=widget, **more)


def several(label: StrOrPromise, choices: Choices, **more: Any) -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple({"class": "chips"})
    return forms.MultipleChoiceField(
        label=label, choices=list(choices), widget=widget, required=False, **more
    )


def others(actor: Actor, hostile: bool | None = None, mechs: bool = True) -> list[tuple[str, StrOrPromise]]:
    """List the other units, opponents first. `hostile` picks only opponents, or only allies.

    With `mechs=False`, the list includes characters whose mech is destroyed.
    """
    table, side = actor.table, actor.unit.hostile
    return [
        (key, unit.name)
        for key, unit in sorted(table.units.items(), key=lambda each: each[1].hostile == side)
        if key != actor.key and (unit.hostile == side) is not hostile
        if not (unit.status.destroyed if mechs else table.is_wreck(key))
    ]


def edge() -> Fields:
    return {"accuracy": Number(_("Accuracy"), highest=20), "difficulty": Number(_("Difficulty"), highest=20)}


@cache
def _layout(struct: type[Struct]) -> dict[str, inspect.Type]:
    info = inspect.type_info(struct)
    return {field.name: field.type for field in info.fields} if isinstance(info, inspect.StructType) else {}


def _field(kind: Any, label: StrOrPromise, value: Any) -> forms.Field:
    if optional := isinstance(kind, inspect.UnionType):
        kind = kind.types[0]
    match kind:
        case inspect.BoolType():
            return tick(label, value)
        case inspect.IntType(ge=lowest, le=highest) if optional:
            return forms.IntegerField(
                label=label, min_value=lowest, max_value=highest, initial=value, required=False
            )
        case inspect.IntType(ge=lowest, le=highest):
            return Number(label, lowest or 0, highest or 99, value)
        case inspect.FloatType(ge=lowest, le=highest):
            return forms.FloatField(
                label=label, min_value=lowest, max_value=highest, step_size=0.5, initial=value
            )
        case inspect.StrType(max_length=most, min_length=None):
            return Prose(label, most or 1000, initial=value, required=False)
        case inspect.StrType(max_length=most):
            return forms.CharField(label=label, max_length=most, initial=value)
        case inspect.VarTupleType(item_type=inspect.LiteralType(values=keys)):
            return several(label, terms(*map(str, keys)), initial=list(value))
    ordered = sorted(kind.values, key=list(TERMS).index)
    choices = [*([("", TERMS["none"])] if optional else []), *terms(*ordered)]
    return forms.TypedChoiceField(
        label=label, choices=choices, initial=value, required=not optional, empty_value=None
    )


def remembered(fields: Fields) -> Fields:
    """Make the fields remember what they showed, so that only what the sender alters is saved."""
    for field in fields.values():
        field.show_hidden_initial = True
    return fields


def fields_of(value: Struct, *names: str) -> Fields:
    layout = _layout(type(value))
    return remembered({name: _field(layout[name], FIELDS[name], getattr(value, name)) for name in names})


def groups_of(value: Struct, groups: Mapping[Any, str], shown: int = 1) -> Fields:
    """`groups` maps titles to space-separated field names. Groups after the first `shown` are folded."""
    fields: Fields = {}
    for place, (title, names) in enumerate(groups.items()):
        fields |= group(title, fields_of(value, *names.split()), folded=place >= shown)
    return fields


def _logged(value: object) -> str | int:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return " ".join(value) or "none"
    return value if isinstance(value, int | str) else "none" if value is None else f"{value:g}"


def revised(step: Step, value: Any, changes: Data, unit: str = "", private: str = "", item: str = "") -> Any:
    """Apply the changes that name a field of `value`, and note each in the log."""
    struct: type = type(value)
    layout = _layout(struct)
    for name, new in changes.items():
        new = tuple(new) if isinstance(new, list) else new
        if name not in layout or new == (old := getattr(value, name)):
            continue
        about: dict[str, str | int] = {"unit": unit, "field": name, **({"name": item} if item else {})}
        if isinstance(layout[name], inspect.StrType):
            step.say("item-rewritten" if item else "rewritten", (), private, **about)
        else:
            code = "set-item" if item else "set" if unit else "set-scene"
            step.say(code, (), private, **about, was=_logged(old), now=_logged(new))
        value = replace(value, **{name: new})
    return value


def revise_sheet(step: Step, key: str, part: str, changes: Data) -> Any:
    changed = revised(step, getattr(step.sheet(key), part), changes, key, key)
    step.change_sheet(key, **{part: changed})
    return changed
