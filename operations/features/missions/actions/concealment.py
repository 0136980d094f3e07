"""Light and weather, each unit's tokens, and the sight line."""

from functools import partial

from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from insurgency.kits import concealment as kit
from insurgency.rules import Refusal
from operations.features.missions.forms import ActionForm, Data, Fields, group
from operations.features.missions.step import Step
from operations.features.missions.words.terms import FIELDS, SIGHT

from .base import Actions, Actor
from .fields import Inches, Number, fields_of, others, pick, revise_sheet, revised, several, terms, tick

actions = Actions("concealment")

_in_sight = partial(others, mechs=False)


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
        "lines": [(SIGHT[code], points) for code, points in reckoning.terms.items()],
        "designator": designator,
        "designated": reckoning.designated_by(designator),
    }


def _sight_fields(actor: Actor) -> Fields:
    beam = (
        {"in_beam": tick(_("The target is in this unit's searchlight"))} if actor.unit.stance.shining else {}
    )
    return {"target": pick(_("Target"), _in_sight(actor)), **sightline_fields(), **beam}


def _sight(actor: Actor, asked: Data) -> tuple[str, Data]:
    table, target = actor.table, asked.pop("target")
    found = kit.reckon(
        table.stage.sky, kit.Sightline(**asked), table.sheet(target).traits, table.units[target].stance
    )
    about = {"partial": table.known_sheet(target) is None, "secret": table.units[target].sheet is None}
    return "kits/concealment_working.html", working_of(found, actor.sheet.traits.designator) | about


@actions("sight", _("Look at a target"), fields=_sight_fields, preview=_sight, when=_in_sight, records=False)
def sight(step: Step, actor: Actor, form: ActionForm) -> None:
    """Looking changes nothing: the preview gives the answer."""


def _pace_fields(actor: Actor) -> Fields:
    stance = actor.unit.stance
    return {
        "speed": pick(FIELDS["speed"], terms("stationary", "combat", "top"), initial=stance.speed),
        "left_terrain": tick(_("It leaves the terrain that it was in")),
        "hull_down": tick(FIELDS["hull_down"], stance.hull_down),
    }


@actions("pace", _("Change speed"), fields=_pace_fields, rank="rare")
def pace(step: Step, actor: Actor, form: ActionForm) -> None:
    old, new = actor.unit.stance, kit.move(actor.unit.stance, **form.cleaned_data)
    step.change_unit(actor.key, stance=new)
    step.say("pace", unit=actor.key, speed=new.speed)
    revised(step, old, {"hull_down": new.hull_down}, actor.key)
    if old.token and not new.token:
        step.say("token-off", unit=actor.key)


@actions(
    "take-token",
    _("Hide in terrain"),
    fields=lambda actor: {"touching": tick(_("It touches terrain"), initial=True)},
    when=lambda actor: not actor.unit.stance.token and actor.unit.stance.speed != "top",
)
def take_token(step: Step, actor: Actor, form: ActionForm) -> None:
    step.change_unit(actor.key, stance=kit.hide(actor.unit.stance, form.cleaned_data["touching"]))
    step.say("token-on", unit=actor.key)


@actions(
    "smoke",
    _("Lay smoke"),
    fields=lambda actor: {"distance": Inches(_("Distance in inches"))},
    when=lambda actor: actor.sheet.traits.smoke > actor.sheet.traits.smoke_used,
)
def smoke(step: Step, actor: Actor, form: ActionForm) -> None:
    traits, stance = kit.lay_smoke(actor.sheet.traits, actor.unit.stance, form.cleaned_data["distance"])
    step.change_sheet(actor.key, traits=traits)
    step.change_unit(actor.key, stance=stance)
    step.say("smoke", unit=actor.key)


@actions(
    "shine",
    _("Use the searchlight"),
    fields=lambda actor: {"lit": several(_("Who is lit"), _in_sight(actor))},
    when=lambda actor: actor.sheet.traits.searchlight and actor.table.stage.sky.light == "night",
)
def shine(step: Step, actor: Actor, form: ActionForm) -> None:
    step.change_unit(actor.key, stance=kit.shine(step.stage.sky, actor.sheet.traits, actor.unit.stance))
    step.say("shines", unit=actor.key)
    for key in form.cleaned_data["lit"]:
        step.change_unit(key, stance=replace(step.units[key].stance, lit=True))
        step.say("lit", unit=key)


@actions("fire-mb", _("Fire an MB weapon"), when=lambda actor: not actor.unit.stance.fired_mb, rank="rare")
def fire_mb(step: Step, actor: Actor, form: ActionForm) -> None:
    step.change_unit(actor.key, stance=replace(actor.unit.stance, fired_mb=True))
    step.say("fired-mb", unit=actor.key)


def _trait_fields(actor: Actor) -> Fields:
    fields = fields_of(actor.sheet.traits, *kit.Traits.__struct_fields__)
    fields["sensor_profile"].help_text = _("1 if the trait has no number.")
    stance = fields_of(actor.unit.stance, *kit.Stance.__struct_fields__) if actor.referees else {}
    return fields | group(_("As it stands"), stance, folded=True)


@actions("traits", _("Concealment traits"), place="sheet", fields=_trait_fields)
def edit_traits(step: Step, actor: Actor, form: ActionForm) -> None:
    key = actor.key
    revise_sheet(step, key, "traits", form.changes)
    step.change_unit(key, stance=revised(step, actor.unit.stance, form.changes, key))


@actions(
    "sky",
    _("Light and weather"),
    place="scene",
    referee=True,
    fields=lambda actor: fields_of(actor.table.stage.sky, "light", "fog", "storm"),
)
def sky(step: Step, actor: Actor, form: ActionForm) -> None:
    step.change_stage(sky=revised(step, step.stage.sky, form.changes))


@actions(
    "end-round",
    _("End the combat round"),
    place="scene",
    referee=True,
    when=lambda actor: not actor.table.fighting,
)
def end_round(step: Step, actor: Actor, form: ActionForm) -> None:
    if actor.table.fighting:
        raise Refusal("round-by-turns")
    step.end_round()
    step.say("round-ends")
