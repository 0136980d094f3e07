"""Attacks with weapons, fists and tech."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from msgspec.structs import replace

from insurgency.kits.combat import attacks, budget, melee, tech
from insurgency.kits.combat.attacks import Aim, Manner
from insurgency.kits.combat.bout import Bout
from insurgency.kits.combat.units import Weapon
from operations.features.missions.forms import ActionForm, Fields, seldom, take
from operations.features.missions.pieces import Dossier
from operations.features.missions.step import Step
from operations.features.missions.words.terms import TERMS

from .base import Actions, Actor
from .combat import in_turn
from .fields import Number, edge, others, pick, several, terms, tick

actions = Actions("combat")


def _aim_fields(actor: Actor) -> Fields:
    fields: Fields = {
        "target": pick(_("Target"), others(actor)),
        "distance": Number(_("Distance"), initial=1),
    }
    if any("lock-on" in unit.status.conditions for unit in actor.table.units.values()):
        fields["spend_lock"] = tick(_("Spend the target's Lock On"))
    return fields | edge() | seldom(blocked=tick(_("There is no line of sight")))


def _working(actor: Actor) -> list[Weapon]:
    return [weapon for weapon in actor.sheet.mech.weapons if not weapon.destroyed]


def _followers(actor: Actor) -> list[Weapon]:
    volley = actor.encounter.volley_of(actor.key)
    if volley is None or volley.kind == "full-tech":
        return []
    left = (weapon for weapon in _working(actor) if weapon.name not in volley.fired)
    return [w for w in left if volley.second or (w.size == "auxiliary" and w.mount in volley.mounts)]


def _fire_fields(manner: Manner, actor: Actor) -> Fields:
    weapons, turn = _working(actor), actor.encounter.turn
    first = (_followers(actor) if manner == "follow-up" else weapons)[:1]
    aim = _aim_fields(actor)
    if manner == "overwatch" and turn:
        aim["target"].initial = turn.unit
    fields: Fields = {
        "weapon": pick(
            _("Weapon"), [(w.name, w.name) for w in weapons], initial=first[0].name if first else None
        ),
        **aim,
        "cover": pick(TERMS["cover"], terms("none", "soft", "hard")),
        **seldom(bonus_damage=Number(_("Bonus damage"))),
    }
    if any(weapon.area for weapon in weapons):
        fields |= seldom(also=several(_("Also in the area"), others(actor)))
    return fields


def _fire(manner: Manner, bout: Bout, key: str, **asked: Any) -> None:
    aim, also = take(Aim, asked), asked.get("also", ())
    further = [replace(aim, target=each, spend_lock=False) for each in also if each != aim.target]
    attacks.fire(bout, key, manner, asked["weapon"], [aim, *further], asked["bonus_damage"])


def _may_watch(actor: Actor) -> bool:
    turn = actor.encounter.turn
    mover = actor.table.units.get(turn.unit) if turn else None
    return bool(
        mover and mover.hostile != actor.unit.hostile and _working(actor) and not actor.unit.status.destroyed
    )


def _armed(actor: Actor) -> bool:
    return in_turn(actor) and bool(_working(actor))


def _firing(manner: Manner, **options: Any) -> None:
    fields = partial(_fire_fields, manner)
    actions.fight(manner, TERMS[manner], partial(_fire, manner), fields=fields, **options)


_firing("follow-up", when=_followers, rank="urgent")
_firing("skirmish", when=_armed, cost="quick")
_firing("barrage", when=_armed, cost="full")
_firing("overwatch", when=_may_watch, trial=lambda bout, key: budget.react(bout, key, "overwatch"))


def _ram_fields(actor: Actor) -> Fields:
    return _aim_fields(actor) | {"effect": pick(_("On a hit"), terms("prone", "knockback"))}


def _melee(name: str, label: StrOrPromise, rule: Callable[..., object], **options: Any) -> None:
    def strike(bout: Bout, key: str, **asked: Any) -> None:
        aim = take(Aim, asked)
        rule(bout, key, aim, **asked)

    actions.fight(name, label, strike, when=in_turn, rank="rare", **options)


_melee("improvise", _("Improvised Attack"), attacks.improvise, fields=_aim_fields, cost="full")
_melee("ram", _("Ram"), melee.ram, fields=_ram_fields, cost="quick")
_melee("grapple", _("Grapple"), melee.grapple, fields=_aim_fields, cost="quick")


def _tech_fields(actor: Actor) -> Fields:
    gear = [system for system in actor.sheet.mech.gear if not system.destroyed]
    options = [
        ("lock-on/", TERMS["lock-on"]),
        ("bolster/", _("Bolster")),
        ("invade/", f"{TERMS['invade']}: {_('Fragment Signal')}"),
        *((f"invade/{s.name}", f"{TERMS['invade']}: {s.name}") for s in gear if s.use == "invade"),
        *((f"scan/{question}", f"{_('Scan')}: {TERMS[question]}") for question in get_args(tech.Question)),
        *((f"system/{s.name}", s.name) for s in gear if s.use in ("quick-tech", "full-tech")),
    ]
    return {
        "option": pick(_("Option"), options),
        **_aim_fields(actor),
        "target": pick(_("Target"), [*others(actor), ("", _("An object"))], required=False),
        **seldom(willing=tick(_("The target is a willing ally"))),
    }


def _tech(manner: tech.TechManner, step: Step, actor: Actor, form: ActionForm) -> None:
    asked = dict(form.cleaned_data)
    (option, _slash, detail), aim = asked["option"].partition("/"), take(Aim, asked)
    with step.bout() as bout:
        tech.use_option(bout, actor.key, manner, aim, option, detail, asked["willing"])
    if option == "scan" and aim.target:
        _answer(step, aim.target, detail)


def _answer(step: Step, key: str, question: str) -> None:
    if question == "stats":
        step.reveal(key)
        return
    dossier = step.dossiers.get(key, Dossier())
    text = dossier.facts
    if question == "secret":
        text, _break, rest = dossier.secrets.strip().partition("\n")
        if text:
            step.change_dossier(key, secrets=rest)
    step.say("learned" if text else "nothing-learned", unit=key, text=text)


def _second_option(actor: Actor) -> bool:
    return actor.encounter.has_second_tech(actor.key)


def _tech_action(manner: tech.TechManner, name: str, label: StrOrPromise, **options: Any) -> None:
    actions(name, label, fields=_tech_fields, **options)(partial(_tech, manner))


_tech_action("follow-up", "second-tech", _("Second tech option"), when=_second_option, rank="urgent")
_tech_action("quick", "quick-tech", TERMS["quick-tech"], when=in_turn, cost="quick")
_tech_action("full", "full-tech", TERMS["full-tech"], when=in_turn, cost="full", rank="rare")
