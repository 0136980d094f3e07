"""Turns, hits, movement and upkeep."""

from collections.abc import Callable
from functools import partial

from django import forms
from django.utils.translation import gettext_lazy as _

from insurgency.kits.combat import damage, melee, movement, turns, upkeep
from insurgency.kits.combat.bout import Bout
from insurgency.kits.combat.encounter import Hit
from insurgency.kits.combat.units import Harm
from operations.features.missions.forms import Fields
from operations.features.missions.words.terms import FIELDS, TERMS

from .base import Actions, Actor
from .fields import Number, others, pick, several, terms, tick

actions = Actions("combat")


def _is_active(actor: Actor) -> bool:
    return actor.bout.is_active(actor.key)


def in_turn(actor: Actor) -> bool:
    return _is_active(actor) and not actor.unit.status.destroyed


def _is_hit(actor: Actor) -> bool:
    return any(hit.unit == actor.key for hit in actor.encounter.hits)


def _may_start(actor: Actor) -> bool:
    return bool(actor.table.units) and not actor.table.fighting


def _hidden(actor: Actor) -> bool:
    return "hidden" in actor.unit.status.conditions


def _lying(actor: Actor) -> bool:
    return in_turn(actor) and "prone" in actor.unit.status.conditions


def _grappling(side: str) -> Callable[[Actor], bool]:
    return lambda a: in_turn(a) and any(getattr(g, side) == a.key for g in a.encounter.grapples)


def _owed_fields(actor: Actor) -> Fields:
    mech = actor.sheet.mech
    part = damage.owed_part(mech)
    choices = [
        (each, ", ".join(w.name for w in mech.weapons if str(w.mount) == each) if part == "mount" else each)
        for each in (damage.losable(mech, part) if part else ())
    ]
    return {"choice": pick(_("What is lost"), choices)}


actions.fight("take-hit", _("Take the hit"), damage.take_hit, when=_is_hit, rank="urgent")
actions.fight("brace", _("Brace"), partial(damage.take_hit, brace=True), when=_is_hit)
actions.fight(
    "give-up",
    _("Choose what is lost"),
    damage.give_up,
    fields=_owed_fields,
    when=lambda actor: damage.owed_part(actor.sheet.mech),
    rank="urgent",
)
actions.fight(
    "begin-turn",
    _("Begin the turn"),
    turns.begin_turn,
    when=lambda actor: actor.table.fighting and not _is_active(actor),
    rank="urgent",
)
actions.fight("end-turn", _("End the turn"), turns.end_turn, when=_is_active, rank="urgent")


def _move_fields(actor: Actor, boosting: bool = False) -> Fields:
    turn, beside = actor.encounter.turn, actor.bout.neighbours(actor.key)
    most = actor.sheet.mech.speed - (turn.moved if turn and not boosting else 0)
    return {
        "spaces": Number(_("Spaces"), 1, 99, max(1, most)),
        "next_to": several(_("Adjacent afterwards"), others(actor, hostile=True), initial=beside),
    }


def _search_fields(actor: Actor) -> Fields:
    hidden = [each for each in others(actor) if "hidden" in actor.table.units[each[0]].status.conditions]
    return {"target": pick(_("Target"), hidden), "distance": Number(_("Distance"), initial=1)}


def _may_use_gear(actor: Actor) -> object:
    return in_turn(actor) and _gear_fields(actor)["name"].initial


def _gear_fields(actor: Actor) -> Fields:
    gear = [s for s in actor.sheet.mech.gear if s.use in upkeep.USABLE and not s.destroyed]
    return {"name": pick(_("System"), [(s.name, f"{s.name} ({TERMS[s.use]})") for s in gear])}


def _other_fields(actor: Actor) -> Fields:
    choices = [(key, f"{TERMS[key]} ({TERMS[cost]})") for key, cost in upkeep.COSTS.items()]
    return {
        "action": pick(_("Action"), choices),
        "detail": forms.CharField(label=_("Details, such as a trigger"), max_length=100, required=False),
    }


def _stabilize_fields(actor: Actor) -> Fields:
    ways = [("cool", _("Clear heat and Exposed")), ("repair", _("Spend a Repair for full HP"))]
    return {"how": pick(_("How"), ways)}


_turn_action = partial(actions.fight, when=in_turn, rank="rare")

_turn_action(
    "move", _("Move"), movement.move, fields=_move_fields, trial=movement.movement_left, rank="usual"
)
_turn_action(
    "boost",
    _("Boost"),
    movement.boost,
    fields=partial(_move_fields, boosting=True),
    trial=partial(movement.boost, spaces=0),
)
_turn_action("stand-up", _("Stand up"), movement.stand_up, when=_lying, rank="usual")
_turn_action("disengage", _("Disengage"), movement.disengage)
_turn_action(
    "hide",
    _("Hide"),
    movement.hide,
    fields=lambda actor: {"covered": tick(_("It has enough cover, normally hard"), initial=True)},
    trial=partial(movement.hide, covered=True),
)
actions.fight("lose-cover", _("Its cover is lost"), movement.lose_cover, when=_hidden)
_turn_action(
    "search",
    _("Search for a unit"),
    movement.search,
    fields=_search_fields,
    cost="quick",
    when=lambda actor: in_turn(actor) and _search_fields(actor)["target"].initial,
)
_turn_action("release", _("Let go"), melee.release, when=_grappling("attacker"))
_turn_action("break-free", _("Break free"), melee.break_free, when=_grappling("defender"), rank="usual")
_turn_action("overcharge", _("Overcharge"), upkeep.overcharge)
_turn_action("stabilize", _("Stabilize"), upkeep.stabilize, fields=_stabilize_fields, cost="full")
_turn_action("use-gear", _("Use a system"), upkeep.use_gear, fields=_gear_fields, when=_may_use_gear)
_turn_action(
    "other",
    _("Another action"),
    upkeep.pay_only,
    fields=_other_fields,
    cost="quick",
    help=_("The tracker counts its cost, and whoever runs the scene says what it does."),
)


def _harm_fields(actor: Actor) -> Fields:
    return {
        "amount": Number(_("Amount"), 1, 999, 1),
        "harm": pick(FIELDS["type"], terms("kinetic", "energy", "explosive", "burn", "heat")),
        "piercing": tick(FIELDS["piercing"]),
    }


def _harm(bout: Bout, key: str, amount: int, harm: Harm, piercing: bool) -> None:
    if harm == "burn" or harm == "heat":
        hit = Hit(key, burn=amount * (harm == "burn"), heat=amount * (harm == "heat"))
    else:
        hit = Hit(key, amount, harm, piercing)
    damage.suffer(bout, hit)


actions.fight(
    "harm",
    _("Take other damage"),
    _harm,
    fields=_harm_fields,
    when=lambda actor: not actor.unit.status.destroyed,
    rank="rare",
)
_scene_action = partial(actions.fight, place="scene", referee=True, trial=None)
_scene_action(
    "start-encounter", _("Start an encounter"), lambda bout, key: turns.start_encounter(bout), when=_may_start
)
_scene_action(
    "end-encounter",
    _("End the encounter"),
    lambda bout, key: turns.end_encounter(bout),
    when=lambda actor: actor.table.fighting,
)
