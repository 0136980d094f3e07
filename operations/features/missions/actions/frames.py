"""Editing a mech's sheet, and the GM's overrides in a fight."""

from typing import get_args

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec import ValidationError, convert
from msgspec.structs import replace

from insurgency.kits.combat import upkeep
from insurgency.kits.combat.encounter import UnitTurn
from insurgency.kits.combat.units import LASTING, Condition, System, Weapon
from insurgency.rules import Refusal
from insurgency.rules.notation import PlainRoll, Term, parse_dice
from insurgency.web.dice_fields import DiceField
from operations.features.missions.forms import ActionForm, Data, Fields, seldom
from operations.features.missions.step import Step
from operations.features.missions.words.terms import FIELDS

from .base import Actions, Actor
from .fields import (
    Number,
    fields_of,
    groups_of,
    others,
    remembered,
    revise_sheet,
    revised,
    several,
    terms,
    tick,
)
from .item_lists import ItemList

actions = Actions("combat")

_MECH = {
    _("As it stands"): "hp heat structure stress repairs burn",
    _("When undamaged"): "max_hp heat_cap max_structure max_stress",
    _("Defence and movement"): "armor evasion e_defense speed sensors resists",
    _("Bonuses"): "attack tech_attack hull agility systems engineering",
    _("More options"): "overcharges meltdown",
}


class Damage(DiceField):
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


def _mech_fields(actor: Actor) -> Fields:
    return groups_of(actor.sheet.mech, _MECH, shown=2) | seldom(**fields_of(actor.unit.status, "size"))


@actions("mech", _("Mech stats"), place="sheet", fields=_mech_fields)
def edit_mech(step: Step, actor: Actor, form: ActionForm) -> None:
    for field in ("hp", "structure"):
        if form.changes.get(field) == 0:
            raise Refusal("zero-by-hand", field=field)
    upkeep.checked(revise_sheet(step, actor.key, "mech", form.changes))
    step.change_unit(actor.key, status=revised(step, actor.unit.status, form.changes, actor.key))


def _weapon_fields(weapon: Weapon) -> Fields:
    damage = PlainRoll((Term(weapon.dice, weapon.sides),) * bool(weapon.dice), weapon.bonus)
    groups = {
        "": "type reach range threat" + " destroyed" * bool(weapon.name),
        _("How it is mounted"): "size mount",
        _("Further effects"): "burn heat inflicts piercing area",
    }
    typed = remembered({"damage": Damage(label=_("Damage"), initial=str(damage))})
    return fields_of(weapon, "name") | typed | groups_of(weapon, groups)


def _with_damage_in_parts(values: Data) -> Data:
    return {**{name: value for name, value in values.items() if name != "damage"}, **values.get("damage", {})}


def _system_fields(system: System) -> Fields:
    return fields_of(system, "name", "use", *("on", "destroyed") * bool(system.name))


def _keep_fired(step: Step, key: str, old: str, new: str) -> None:
    """A weapon that has fired in the present action cannot fire again under a new name."""
    with step.bout() as bout:
        if (volley := bout.encounter.volley_of(key)) and old in volley.fired:
            bout.keep_volley(replace(volley, fired=(*volley.fired, new)))


_WEAPONS = ItemList("mech", "weapons", Weapon(""), _weapon_fields, _with_damage_in_parts, _keep_fired)
_SYSTEMS = ItemList("mech", "gear", System(""), _system_fields)
actions("weapon", _("Weapon"), place="sheet", fields=_WEAPONS.fields)(_WEAPONS.edit)
actions("system", _("System"), place="sheet", fields=_SYSTEMS.fields)(_SYSTEMS.edit)


def _state_fields(actor: Actor) -> Fields:
    status, bout, conditions = actor.unit.status, actor.bout, terms(*get_args(Condition))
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
                turn=UnitTurn(key) if bout.is_active(key) else fight.turn,
                reacted=tuple(each for each in fight.reacted if each != key),
                reactions=tuple(each for each in fight.reactions if each[0] != key),
            )
        if changes.get("spare"):
            bout.change(hits=tuple(hit for hit in fight.hits if hit.unit != key))
        bout.change(round=changes.get("round", fight.round))
