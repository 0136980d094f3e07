"""Editing a mech's sheet, and the GM's overrides in a fight."""

from functools import partial
from typing import Any, Literal, get_args

from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from insurgency.kits.combat import upkeep
from insurgency.kits.combat.encounter import Turn
from insurgency.kits.combat.units import LASTING, Condition, Mech, System, Weapon
from insurgency.rules import Refusal

from ..pieces import MAX_ITEMS
from ..step import Step
from ..words.terms import FIELDS
from .base import ActionForm, Actions, Fields, Hand
from .fields import Number, fields_of, others, revised, several, terms, tick

actions = Actions("combat")

Rack = Literal["weapons", "gear"]

_NUMBERS = [name for name in Mech.__struct_fields__ if name not in ("weapons", "gear", "owed")]
_BLANKS: dict[Rack, Any] = {"weapons": Weapon(""), "gear": System("")}


@actions(
    "mech",
    _("Mech stats"),
    place="sheet",
    fields=lambda hand: fields_of(hand.sheet.mech, *_NUMBERS) | fields_of(hand.unit.status, "size"),
)
def edit_mech(step: Step, hand: Hand, form: ActionForm) -> None:
    key = hand.key
    if 0 in (form.changes.get("hp"), form.changes.get("structure")):
        raise Refusal("zero-by-hand")
    step.change_sheet(key, mech=upkeep.checked(revised(step, hand.sheet.mech, form.changes, key, key)))
    step.change_unit(key, status=revised(step, hand.unit.status, form.changes, key))


def _item(rack: Rack, hand: Hand) -> Any:
    """The weapon or system that is being edited, or a blank one."""
    return next((each for each in getattr(hand.sheet.mech, rack) if each.name == hand.item), _BLANKS[rack])


def _item_fields(rack: Rack, hand: Hand) -> Fields:
    item = _item(rack, hand)
    names = [name for name in item.__struct_fields__ if item.name or name not in ("destroyed", "on")]
    return fields_of(item, *names) | ({"discard": tick(_("Take it off the sheet"))} if item.name else {})


def _edit_item(rack: Rack, step: Step, hand: Hand, form: ActionForm) -> None:
    key, old, items = hand.key, _item(rack, hand), list(getattr(hand.sheet.mech, rack))
    if form.cleaned_data.get("discard"):
        items.remove(old)
        step.say("unfitted", (), key, unit=key, name=old.name)
    else:
        new = revised(step, old, form.changes, key, key) if old.name else replace(old, **form.cleaned_data)
        if any(each.name == new.name and each is not old for each in items):
            raise Refusal("name-taken", name=new.name)
        if old.name:
            items[items.index(old)] = new
        elif len(items) < MAX_ITEMS:
            items.append(new)
            step.say("fitted", (), key, unit=key, name=new.name)
        else:
            raise Refusal("too-many", most=MAX_ITEMS)
    step.change_sheet(key, mech=replace(hand.sheet.mech, **{rack: tuple(items)}))


actions("weapon", _("Weapon"), place="sheet", fields=partial(_item_fields, "weapons"))(
    partial(_edit_item, "weapons")
)
actions("system", _("System"), place="sheet", fields=partial(_item_fields, "gear"))(
    partial(_edit_item, "gear")
)


def _state_fields(hand: Hand) -> Fields:
    status, bout, conditions = hand.unit.status, hand.bout(), terms(*get_args(Condition))
    lasting = [condition for condition, ends in status.conditions.items() if ends == LASTING]
    fields: Fields = {
        "lasting": several(_("Conditions that last"), conditions, initial=lasting),
        "passing": several(
            _("Until its next turn ends"),
            conditions,
            initial=[c for c in status.conditions if c not in lasting],
        ),
        "next_to": several(_("Adjacent to"), others(hand, hostile=True), initial=bout.neighbours(hand.key)),
        "destroyed": tick(FIELDS["destroyed"], status.destroyed),
    }
    if bout.encounter.round:
        fields["acted"] = tick(_("Has had its turn in this round"), hand.key in bout.encounter.acted)
        fields["refresh"] = tick(_("Give back its actions, move and reactions"))
        fields["round"] = Number(FIELDS["round"], 1, 999, bout.encounter.round)
    if any(hit.unit == hand.key for hit in bout.encounter.hits):
        fields["spare"] = tick(_("Drop the hits that wait for it"))
    for field in fields.values():
        field.show_hidden_initial = True
    return fields


@actions("state", _("Conditions and position"), place="sheet", referee=True, fields=_state_fields)
def edit_state(step: Step, hand: Hand, form: ActionForm) -> None:
    key, changes = hand.key, form.changes
    if not changes:
        return
    step.say("set-by-hand", unit=key)
    with step.bout() as bout:
        for part, lasting in (("passing", False), ("lasting", True)):
            if part in changes:
                had = [c for c, ends in bout.status(key).conditions.items() if (ends == LASTING) == lasting]
                for condition in (each for each in had if each not in changes[part]):
                    bout.relieve(key, condition)
                for condition in (each for each in changes[part] if each not in had):
                    bout.afflict(key, condition, lasting)
        if "next_to" in changes:
            bout.place(key, changes["next_to"])
        bout.change_status(key, destroyed=changes.get("destroyed", bout.status(key).destroyed))
        if bout.status(key).destroyed:
            bout.withdraw(key)
        elif "destroyed" in changes:
            bout.fighters[key] = replace(bout.fighter(key), mech=upkeep.rebuilt(bout.mech(key)))
        fight = bout.encounter
        if "acted" in changes and not bout.is_active(key):
            bout.change(acted=(*(each for each in fight.acted if each != key), *[key] * changes["acted"]))
        if changes.get("refresh"):
            bout.change(
                turn=Turn(key) if bout.is_active(key) else fight.turn,
                reacted=tuple(each for each in fight.reacted if each != key),
                reactions=tuple(each for each in fight.reactions if each[0] != key),
            )
        if changes.get("spare"):
            bout.change(hits=tuple(hit for hit in fight.hits if hit.unit != key))
        bout.change(round=changes.get("round", fight.round))
