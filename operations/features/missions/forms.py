"""The form that every action and calculator has: its fields in groups, and errors that name their field."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from msgspec import Struct

from insurgency.rules import Refusal

Fields = dict[str, forms.Field]
Data = dict[str, Any]
S = TypeVar("S", bound=Struct)


def take(struct: type[S], asked: Data, **more: Any) -> S:
    """Build a struct from the answers that are named like its fields, and remove those from `asked`."""
    return struct(**{name: asked.pop(name) for name in struct.__struct_fields__ if name in asked}, **more)


class Group(NamedTuple):
    title: StrOrPromise
    folded: bool
    open: bool
    fields: list[forms.BoundField]


def group(title: StrOrPromise, fields: Fields, folded: bool = False) -> Fields:
    for field in fields.values():
        vars(field)["group"] = (folded, title)
    return fields


def seldom(**fields: forms.Field) -> Fields:
    return group(_("More options"), fields, folded=True)


class ActionForm(forms.Form):
    def __init__(self, data: Mapping[str, Any] | None, fields: Fields) -> None:
        super().__init__(data)
        self.fields.update(fields)

    @property
    def groups(self) -> list[Group]:
        """Folded groups come last, and are open if a field in them is wrong or changed."""
        found: dict[tuple[bool, StrOrPromise], list[forms.BoundField]] = {}
        for field in self:
            found.setdefault(getattr(field.field, "group", (False, "")), []).append(field)
        touched = {*self.errors, *self.changed_data} if self.is_bound else set()
        return [
            Group(title, folded, any(field.name in touched for field in fields), fields)
            for (folded, title), fields in sorted(found.items(), key=lambda each: each[0][0])
        ]

    @property
    def changes(self) -> Data:
        """Only the fields that the sender altered count, so that others' changes meanwhile are kept."""
        return {name: self.cleaned_data[name] for name in self.changed_data}

    @property
    def in_secret(self) -> bool:
        return "secret" in self.fields and self.fields["secret"].to_python(self["secret"].value()) is True

    @property
    def faults(self) -> list[str]:
        return [f"{field.label}: {error}" for field in self for error in field.errors]

    def blame(self, refusal: Refusal, words: str) -> bool:
        """Show a refusal at the `field` that it names, and say whether the form has that field."""
        if (name := str(refusal.about.get("field"))) in self.fields:
            self.add_error(name, words)
        return name in self.fields
