"""A list of named things on a sheet: weapons, systems or gear. One form adds, edits and removes them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from msgspec.structs import replace

from insurgency.rules import Refusal
from operations.features.missions.forms import ActionForm, Data, Fields
from operations.features.missions.pieces import MAX_ITEMS
from operations.features.missions.step import Step

from .base import Actor
from .fields import revised, tick


@dataclass(frozen=True)
class ItemList:
    # `part` names a part of the sheet, and `name` the list within it.
    part: str
    name: str
    blank: Any
    fields_for: Callable[[Any], Fields]
    stored: Callable[[Data], Data] = dict
    # `renamed(step, unit, old, new)` updates whatever else refers to an item by its name.
    renamed: Callable[[Step, str, str, str], None] = lambda *_: None

    def _open(self, actor: Actor) -> tuple[list[Any], Any]:
        """Return the items and the one being edited, which is blank if it is new."""
        items = list(getattr(getattr(actor.sheet, self.part), self.name))
        return items, next((each for each in items if each.name == actor.item), self.blank)

    def fields(self, actor: Actor) -> Fields:
        item = self._open(actor)[1]
        return self.fields_for(item) | ({"discard": tick(_("Take it off the sheet"))} if item.name else {})

    def edit(self, step: Step, actor: Actor, form: ActionForm) -> None:
        key, (items, old) = actor.key, self._open(actor)
        if actor.item and not old.name:
            raise Refusal("item-gone", name=actor.item)
        if form.cleaned_data.get("discard"):
            items.remove(old)
            step.confide(key, "unfitted", name=old.name)
        elif old.name:
            changes = dict(self.stored(form.changes))
            if (name := changes.pop("name", old.name)) != old.name:
                step.confide(
                    key, "item-renamed", name=old.name, text=name, holder=key, list=f"{self.part}.{self.name}"
                )
                self.renamed(step, key, old.name, name)
            items[items.index(old)] = revised(step, replace(old, name=name), changes, key, key, name)
        elif len(items) < MAX_ITEMS:
            items.append(replace(old, **self.stored(form.cleaned_data)))
            step.confide(key, "fitted", name=items[-1].name)
        else:
            raise Refusal("too-many", most=MAX_ITEMS)
        if len({each.name for each in items}) < len(items):
            raise Refusal("name-taken", field="name", name=form.cleaned_data["name"])
        step.change_sheet(
            key, **{self.part: replace(getattr(actor.sheet, self.part), **{self.name: tuple(items)})}
        )
