"""Light and weather, each unit's tokens, and the sight line."""

from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from insurgency.kits import concealment as kit
from insurgency.rules import Refusal

from ..step import Step
from ..words.terms import FIELDS, SIGHT
from .base import ActionForm, Actions, Data, Fields, Hand
from .fields import Inches, Number, fields_of, others, pick, revised, several, terms, tick

actions = Actions("concealment")


def sightline_fields() -> Fields:
    return {
        "terrain": Number(_("Terrain points")),
        "distance": Inches(_("Distance in inches")),
        "smoke": Inches(_("Inches of smoke crossed")),
        "active_lock": tick(_("It is an active lock")),
    }


def working_of(reckoning: kit.Reckoning, designator: int | None) -> Data:
    return {
        "reckoning": reckoning,
        "lines": [(SIGHT[term.code], term.points) for term in reckoning.terms],
        "designator": designator,
        "designated": reckoning.designated_by(designator),
    }


def _sight_fields(hand: Hand) -> Fields:
    beam = (
        {"in_beam": tick(_("The target is in this unit's searchlight"))} if hand.unit.stance.shining else {}
    )
    return {"target": pick(_("Target"), others(hand)), **sightline_fields(), **beam}


def _sight(hand: Hand, asked: Data) -> tuple[str, Data]:
    table, target = hand.table, asked.pop("target")
    found = kit.concealment(
        table.stage.sky, kit.Sightline(**asked), table.sheet(target).traits, table.units[target].stance
    )
    about = {"partial": table.known_sheet(target) is None, "secret": table.units[target].sheet is None}
    return "kits/concealment_working.html", working_of(found, hand.sheet.traits.designator) | about


@actions("sight", _("Look at a target"), fields=_sight_fields, preview=_sight, when=others, records=False)
def sight(step: Step, hand: Hand, form: ActionForm) -> None:
    """It only answers a question."""


def _pace_fields(hand: Hand) -> Fields:
    stance = hand.unit.stance
    return {
        "speed": pick(FIELDS["speed"], terms("stationary", "combat", "top"), initial=stance.speed),
        "left_terrain": tick(_("It leaves the terrain that it was in")),
        "hull_down": tick(FIELDS["hull_down"], stance.hull_down),
    }


@actions("pace", _("Change speed"), fields=_pace_fields)
def pace(step: Step, hand: Hand, form: ActionForm) -> None:
    old, new = hand.unit.stance, kit.move(hand.unit.stance, **form.cleaned_data)
    step.change_unit(hand.key, stance=new)
    step.say("pace", unit=hand.key, speed=new.speed)
    revised(step, old, {"hull_down": new.hull_down}, hand.key)
    if old.token and not new.token:
        step.say("token-off", unit=hand.key)


@actions(
    "take-token",
    _("Hide in terrain"),
    fields=lambda hand: {"touching": tick(_("It touches terrain"), initial=True)},
    when=lambda hand: not hand.unit.stance.token,
)
def take_token(step: Step, hand: Hand, form: ActionForm) -> None:
    step.change_unit(hand.key, stance=kit.hide(hand.unit.stance, form.cleaned_data["touching"]))
    step.say("token-on", unit=hand.key)


@actions(
    "smoke",
    _("Lay smoke"),
    fields=lambda hand: {"distance": Inches(_("Distance in inches"))},
    when=lambda hand: hand.sheet.traits.smoke,
)
def smoke(step: Step, hand: Hand, form: ActionForm) -> None:
    traits, stance = kit.lay_smoke(hand.sheet.traits, hand.unit.stance, form.cleaned_data["distance"])
    step.change_sheet(hand.key, traits=traits)
    step.change_unit(hand.key, stance=stance)
    step.say("smoke", unit=hand.key)


@actions(
    "shine",
    _("Use the searchlight"),
    fields=lambda hand: {"lit": several(_("Who is lit"), others(hand))},
    when=lambda hand: hand.sheet.traits.searchlight,
)
def shine(step: Step, hand: Hand, form: ActionForm) -> None:
    step.change_unit(hand.key, stance=kit.shine(step.stage.sky, hand.sheet.traits, hand.unit.stance))
    step.say("shines", unit=hand.key)
    for key in form.cleaned_data["lit"]:
        step.change_unit(key, stance=replace(step.unit(key).stance, lit=True))
        step.say("lit", unit=key)


@actions("fire-mb", _("Fire an MB weapon"), when=lambda hand: not hand.unit.stance.fired_mb)
def fire_mb(step: Step, hand: Hand, form: ActionForm) -> None:
    step.change_unit(hand.key, stance=replace(hand.unit.stance, fired_mb=True))
    step.say("fired-mb", unit=hand.key)


def _trait_fields(hand: Hand) -> Fields:
    fields = fields_of(hand.sheet.traits, *kit.Traits.__struct_fields__)
    fields["sensor_profile"].help_text = _("1 if the trait has no number.")
    return fields | (fields_of(hand.unit.stance, *kit.Stance.__struct_fields__) if hand.referees else {})


@actions("traits", _("Concealment traits"), place="sheet", fields=_trait_fields)
def edit_traits(step: Step, hand: Hand, form: ActionForm) -> None:
    key = hand.key
    step.change_sheet(key, traits=revised(step, hand.sheet.traits, form.changes, key, key))
    step.change_unit(key, stance=revised(step, hand.unit.stance, form.changes, key))


@actions(
    "sky",
    _("Light and weather"),
    place="scene",
    referee=True,
    fields=lambda hand: fields_of(hand.table.stage.sky, "light", "fog", "storm"),
)
def sky(step: Step, hand: Hand, form: ActionForm) -> None:
    step.change_stage(sky=revised(step, step.stage.sky, form.changes))


def _by_turns(hand: Hand) -> bool:
    return "combat" in hand.table.stage.kits and bool(hand.table.stage.encounter.round)


@actions(
    "end-round", _("End the table round"), place="scene", referee=True, when=lambda hand: not _by_turns(hand)
)
def end_round(step: Step, hand: Hand, form: ActionForm) -> None:
    if _by_turns(hand):
        raise Refusal("round-by-turns")
    step.end_round()
    step.say("round-ends")
