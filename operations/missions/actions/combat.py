"""Turns, hits, movement and upkeep."""

from collections.abc import Callable
from functools import partial

from django import forms
from django.utils.translation import gettext_lazy as _

from insurgency.kits.combat import budget, damage, melee, movement, turns, upkeep
from insurgency.kits.combat.bout import Bout
from insurgency.kits.combat.encounter import Hit
from insurgency.kits.combat.units import Harm

from ..words.terms import FIELDS, TERMS
from .base import Actions, Fields, Hand
from .fields import Number, others, pick, several, terms, tick

actions = Actions("combat")


def in_turn(hand: Hand) -> bool:
    turn = hand.table.stage.encounter.turn
    return turn is not None and turn.unit == hand.key and not hand.unit.status.destroyed


def costing(cost: budget.Cost, name: str) -> Callable[[Bout, str], None]:
    return lambda bout, key: budget.spend(bout, key, cost, name)


def _is_hit(hand: Hand) -> bool:
    return any(hit.unit == hand.key for hit in hand.table.stage.encounter.hits)


def _fighting(hand: Hand) -> bool:
    return bool(hand.table.stage.encounter.round)


def _having(condition: str) -> Callable[[Hand], bool]:
    return lambda hand: condition in hand.unit.status.conditions


def _owed_fields(hand: Hand) -> Fields:
    mech = hand.sheet.mech
    part = damage.owed_part(mech)
    choices = [
        (each, ", ".join(w.name for w in mech.weapons if str(w.mount) == each) if part == "mount" else each)
        for each in (damage.losable(mech, part) if part else ())
    ]
    return {"choice": pick(_("What is lost"), choices)}


actions.fight("take-hit", _("Take the hit"), damage.take_hit, when=_is_hit, urgent=True)
actions.fight(
    "brace",
    _("Brace"),
    lambda bout, key: damage.take_hit(bout, key, brace=True),
    when=_is_hit,
    trial=lambda bout, key: budget.react(bout, key, "brace"),
)
actions.fight(
    "give-up",
    _("Choose what is lost"),
    damage.give_up,
    fields=_owed_fields,
    when=lambda hand: damage.owed_part(hand.sheet.mech),
    urgent=True,
)
actions.fight(
    "begin-turn",
    _("Begin the turn"),
    turns.begin_turn,
    trial=turns.begin_turn,
    when=lambda hand: _fighting(hand) and not hand.bout().is_active(hand.key),
    urgent=True,
)
actions.fight(
    "end-turn",
    _("End the turn"),
    turns.end_turn,
    trial=lambda bout, key: turns.require_no_hit(bout),
    when=lambda hand: hand.bout().is_active(hand.key),
    urgent=True,
)


def _move_fields(most: Callable[[Hand], int]) -> Callable[[Hand], Fields]:
    def fields(hand: Hand) -> Fields:
        beside = hand.bout().neighbours(hand.key)
        return {
            "spaces": Number(_("Spaces"), 1, 99, max(1, most(hand))),
            "next_to": several(_("Adjacent afterwards"), others(hand, hostile=True), initial=beside),
        }

    return fields


def _left(hand: Hand) -> int:
    turn = hand.table.stage.encounter.turn
    return hand.sheet.mech.speed - (turn.moved if turn else 0)


def _search_fields(hand: Hand) -> Fields:
    hidden = [each for each in others(hand) if "hidden" in hand.table.units[each[0]].status.conditions]
    return {"target": pick(_("Target"), hidden), "distance": Number(_("Distance"), initial=1)}


def _gear_fields(hand: Hand) -> Fields:
    gear = [s for s in hand.sheet.mech.gear if s.use in upkeep.USABLE and not s.destroyed]
    return {"name": pick(_("System"), [(s.name, f"{s.name} ({TERMS[s.use]})") for s in gear])}


def _other_fields(hand: Hand) -> Fields:
    choices = [(key, f"{TERMS[key]} ({TERMS[cost]})") for key, cost in upkeep.COSTS.items()]
    return {
        "action": pick(_("Action"), choices),
        "detail": forms.CharField(label=_("Details, such as a trigger"), max_length=100, required=False),
    }


def _stabilize_fields(hand: Hand) -> Fields:
    ways = [("cool", _("Clear heat and Exposed")), ("repair", _("Spend a Repair for full HP"))]
    return {"how": pick(_("How"), ways)}


_turn_action = partial(actions.fight, when=in_turn)

_turn_action("move", _("Move"), movement.move, fields=_move_fields(_left), trial=movement.movement_left)
_turn_action(
    "boost",
    _("Boost"),
    movement.boost,
    fields=_move_fields(lambda hand: hand.sheet.mech.speed),
    trial=movement.pay_for_boost,
)
_turn_action(
    "stand-up",
    _("Stand up"),
    movement.stand_up,
    trial=movement.stand_up,
    when=lambda hand: in_turn(hand) and _having("prone")(hand),
)
_turn_action("disengage", _("Disengage"), movement.disengage, trial=movement.disengage)
_turn_action(
    "hide",
    _("Hide"),
    movement.hide,
    fields=lambda hand: {"covered": tick(_("It has enough cover, normally hard"), initial=True)},
    trial=lambda bout, key: movement.hide(bout, key, covered=True),
)
actions.fight("lose-cover", _("Its cover is lost"), movement.lose_cover, when=_having("hidden"))
_turn_action(
    "search",
    _("Search for a unit"),
    movement.search,
    fields=_search_fields,
    trial=costing("quick", "search"),
    when=lambda hand: in_turn(hand) and _search_fields(hand)["target"].initial,
)
_turn_action(
    "release",
    _("Let go"),
    melee.release,
    trial=melee.release,
    when=lambda hand: (
        in_turn(hand) and any(g.attacker == hand.key for g in hand.table.stage.encounter.grapples)
    ),
)
_turn_action(
    "break-free",
    _("Break free"),
    melee.break_free,
    trial=costing("quick", "break-free"),
    when=lambda hand: (
        in_turn(hand) and any(g.defender == hand.key for g in hand.table.stage.encounter.grapples)
    ),
)
_turn_action("overcharge", _("Overcharge"), upkeep.overcharge, trial=upkeep.pay_for_overcharge)
_turn_action(
    "stabilize",
    _("Stabilize"),
    upkeep.stabilize,
    fields=_stabilize_fields,
    trial=costing("full", "stabilize"),
)
_turn_action(
    "use-gear",
    _("Use a system"),
    upkeep.use_gear,
    fields=_gear_fields,
    when=lambda hand: in_turn(hand) and any(system.use in upkeep.USABLE for system in hand.sheet.mech.gear),
)
_turn_action(
    "other",
    _("Another action"),
    upkeep.pay_only,
    fields=_other_fields,
    trial=costing("quick", "other"),
    help=_("The tracker counts its cost, and the GM says what it does."),
)


def _harm_fields(hand: Hand) -> Fields:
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
    "harm", _("Take other damage"), _harm, fields=_harm_fields, when=lambda h: not h.unit.status.destroyed
)
actions.fight(
    "start-encounter",
    _("Start an encounter"),
    lambda bout, key: turns.start_encounter(bout),
    place="scene",
    referee=True,
    when=lambda hand: hand.table.units and not _fighting(hand),
)
actions.fight(
    "end-encounter",
    _("End the encounter"),
    lambda bout, key: turns.end_encounter(bout),
    place="scene",
    referee=True,
    when=_fighting,
)
