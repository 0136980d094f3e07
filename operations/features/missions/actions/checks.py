"""Narrative checks, saves and contests."""

from django import forms
from django.utils.translation import gettext_lazy as _

from insurgency.kits.checks import TARGET, Check, check_odds, goal_chance
from insurgency.kits.combat import skills
from insurgency.kits.combat.bout import Bout
from insurgency.kits.combat.units import Stat
from operations.features.missions.forms import ActionForm, Data, Fields, seldom, take
from operations.features.missions.step import Step

from .base import Actions, Actor
from .fields import Number, edge, others, pick, terms, tick

actions = Actions("combat")

STATS = terms("hull", "agility", "systems", "engineering")


def _check_fields(actor: Actor) -> Fields:
    return {
        "goal": forms.CharField(label=_("The goal"), max_length=100),
        "price": forms.CharField(
            label=_("The price of failure"),
            max_length=100,
            required=False,
            help_text=_("Whoever runs the scene names it. If there is none, there is normally no roll."),
        ),
        "kind": pick(_("Kind of check"), terms("plain", "risky", "heroic")),
        "bonus": Number(_("Trigger bonus"), -20, 20),
        **edge(),
        **seldom(
            target_number=Number(_("Target number"), 1, 40, TARGET),
            changed=tick(_("The circumstances have changed since this failed")),
        ),
    }


def _check(asked: Data) -> Check:
    return take(Check, dict(asked), target=asked["target_number"])


def odds_of(check: Check) -> Data:
    pushed = None if check.kind == "heroic" else goal_chance(check, push=True)
    return {"check": check, "odds": check_odds(check), "pushed": pushed}


def _preview(actor: Actor, asked: Data) -> tuple[str, Data]:
    return "kits/check_working.html", odds_of(skills.as_it_stands(actor.bout, actor.key, _check(asked)))


@actions("check", _("Skill check"), fields=_check_fields, preview=_preview, trial=skills.pay_for_check)
def check(step: Step, actor: Actor, form: ActionForm) -> None:
    asked = form.cleaned_data
    with step.bout() as bout:
        skills.attempt(bout, actor.key, _check(asked), asked["goal"], asked["price"], asked["changed"])


def _push_preview(actor: Actor, asked: Data) -> tuple[str, Data]:
    bout = actor.bout
    again = skills.as_it_stands(bout, actor.key, skills.pushable(bout, actor.key).check)
    return "kits/check_working.html", odds_of(again) | {"pushed": None}


actions.fight(
    "push",
    _("Push the check"),
    skills.push,
    preview=_push_preview,
    when=lambda actor: actor.unit.status.failed and not actor.unit.status.failed.pushed,
)


def _save_fields(actor: Actor) -> Fields:
    return {
        "stat": pick(_("Add"), [*STATS, ("", _("No stat"))], required=False),
        "number": Number(_("Target number"), 1, 40, TARGET),
        "bonus": Number(_("Further bonus"), -20, 20),
        **edge(),
    }


def _save(bout: Bout, key: str, stat: Stat, number: int, bonus: int, accuracy: int, difficulty: int) -> None:
    skills.save(bout, key, stat or None, number, accuracy - difficulty, bonus)


def _contest_fields(actor: Actor) -> Fields:
    return {
        "stat": pick(_("Add"), STATS),
        "rival": pick(_("Against"), others(actor)),
        "rival_stat": pick(_("Who adds"), STATS),
    }


actions.fight("save", _("Save or mech check"), _save, fields=_save_fields, rank="rare")
actions.fight("contest", _("Contest"), skills.contest, fields=_contest_fields, when=others, rank="rare")
