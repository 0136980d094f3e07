"""Editing a mech's sheet, and the GM's overrides in a fight."""

from functools import partial
from typing import Any, Literal, get_args

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec import ValidationError, convert
from msgspec.structs import replace

from insurgency.kits.combat import upkeep
from insurgency.kits.combat.encounter import Turn
from insurgency.kits.combat.units import LASTING, Condition, Mech, System, Weapon
from insurgency.rules import Refusal
from insurgency.rules.notation import PlainRoll, Term, parse_dice
from insurgency.web.dice_fields import DiceField
from operations.features.missions.pieces import MAX_ITEMS
from operations.features.missions.step import Step
from operations.features.missions.words.terms import FIELDS

from .base import ActionForm, Actions, Actor, Data, Fields
from .fields import Number, fields_of, others, remembered, revised, several, terms, tick

actions = Actions("combat")

Rack = Literal["weapons", "gear"]

_NUMBERS = [name for name in Mech.__struct_fields__ if name not in ("weapons", "gear", "owed")]
_BLANKS: dict[Rack, Any] = {"weapons": Weapon(""), "gear": System("")}


class Damage(DiceField):
    PARTS = ("dice", "sides", "bonus")

    def read(self, typed: str) -> Data:
        plain = parse_dice(typed)
        term = plain.as_one_term()
        dice = {"dice": term.sign * term.count, "sides": term.sides} if term else {"dice": 0}
        try:
            convert({"name": "any", "bonus": plain.bonus} | dice, Weapon)
        except ValidationError:
            words = _("Damage is up to 20 dice of up to 20 sides, and a bonus of up to 99.")
            raise forms.ValidationError(words) from None
        return dice | {"bonus": plain.bonus}


@actions(
    "mech",
    _("Mech stats"),
    place="sheet",
    fields=lambda actor: fields_of(actor.sheet.mech, *_NUMBERS) | fields_of(actor.unit.status, "size"),
)
def edit_mech(step: Step, actor: Actor, form: ActionForm) -> None:
    key = actor.key
    if 0 in (form.changes.get("hp"), form.changes.get("structure")):
        raise Refusal("zero-by-hand")
    step.change_sheet(key, mech=upkeep.checked(revised(step, actor.sheet.mech, form.changes, key, key)))
    step.change_unit(key, status=revised(step, actor.unit.status, form.changes, key))


def _item(rack: Rack, actor: Actor) -> Any:
    """The weapon or system that is being edited, or a blank one."""
    return next((each for each in getattr(actor.sheet.mech, rack) if each.name == actor.item), _BLANKS[rack])


def _item_fields(rack: Rack, actor: Actor) -> Fields:
    item = _item(rack, actor)
    names = [name for name in item.__struct_fields__ if item.name or name not in ("destroyed", "on")]
    fields: Fields = {}
    for name in names:
        if name == "dice":
            damage = PlainRoll((Term(item.dice, item.sides),) * bool(item.dice), item.bonus)
            fields |= remembered({"damage": Damage(label=_("Damage"), initial=str(damage))})
        elif name not in Damage.PARTS:
            fields |= fields_of(item, name)
    return fields | ({"discard": tick(_("Take it off the sheet"))} if item.name else {})


def _with_damage_in_parts(values: Data) -> Data:
    return {**{name: value for name, value in values.items() if name != "damage"}, **values.get("damage", {})}


def _edit_item(rack: Rack, step: Step, actor: Actor, form: ActionForm) -> None:
    key, old, items = actor.key, _item(rack, actor), list(getattr(actor.sheet.mech, rack))
    if actor.item and not old.name:
        raise Refusal("item-gone", name=actor.item)
    if form.cleaned_data.get("discard"):
        items.remove(old)
        step.say("unfitted", (), key, unit=key, name=old.name)
    else:
        if old.name:
            new = revised(step, old, _with_damage_in_parts(form.changes), key, key, old.name)
        else:
            new = replace(old, **_with_damage_in_parts(form.cleaned_data))
        if any(each.name == new.name and each is not old for each in items):
            raise Refusal("name-taken", name=new.name)
        if old.name:
            items[items.index(old)] = new
        elif len(items) < MAX_ITEMS:
            items.append(new)
            step.say("fitted", (), key, unit=key, name=new.name)
        else:
            raise Refusal("too-many", most=MAX_ITEMS)
    step.change_sheet(key, mech=replace(actor.sheet.mech, **{rack: tuple(items)}))


actions("weapon", _("Weapon"), place="sheet", fields=partial(_item_fields, "weapons"))(
    partial(_edit_item, "weapons")
)
actions("system", _("System"), place="sheet", fields=partial(_item_fields, "gear"))(
    partial(_edit_item, "gear")
)


def _state_fields(actor: Actor) -> Fields:
    status, bout, conditions = actor.unit.status, actor.bout(), terms(*get_args(Condition))
    lasting = [condition for condition, ends in status.conditions.items() if ends == LASTING]
    fields: Fields = {
        "lasting": several(_("Conditions that last"), conditions, initial=lasting),
        "passing": several(
            _("Until its next turn ends"),
            conditions,
            initial=[c for c in status.conditions if c not in lasting],
        ),
        "next_to": several(_("Adjacent to"), others(actor, hostile=True), initial=bout.neighbours(actor.key)),
        "destroyed": tick(FIELDS["destroyed"], status.destroyed),
    }
    if bout.encounter.round:
        fields["acted"] = tick(_("Has had its turn in this round"), actor.key in bout.encounter.acted)
        fields["refresh"] = tick(_("Give back its actions, move and reactions"))
        fields["round"] = Number(FIELDS["round"], 1, 999, bout.encounter.round)
    if any(hit.unit == actor.key for hit in bout.encounter.hits):
        fields["spare"] = tick(_("Drop the hits that wait for it"))
    return remembered(fields)


@actions("state", _("Conditions and position"), place="sheet", referee=True, fields=_state_fields)
def edit_state(step: Step, actor: Actor, form: ActionForm) -> None:
    key, changes = actor.key, form.changes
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
