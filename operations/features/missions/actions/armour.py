"""Hits, slots, rests and the group's own armours."""

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from insurgency.kits import armour as kit
from insurgency.rules import Refusal
from operations.features.missions.forms import ActionForm, Data, Fields
from operations.features.missions.pieces import MAX_ITEMS
from operations.features.missions.step import Step
from operations.features.missions.words.terms import FIELDS, SEVERITY, TERMS, armour_name

from .base import Actions, Actor
from .fields import Choices, Number, fields_of, groups_of, others, pick, revise_sheet, terms, tick

actions = Actions("armour")


def blow_fields() -> Fields:
    return {
        "damage": Number(_("Damage"), highest=9999),
        "attack": Number(_("Attack roll, to set against Evasion"), -99, 999, None),
        "resistant": tick(_("Resistant to it")),
        "direct": tick(_("Direct damage")),
    }


def working_of(wearer: kit.Wearer, blow: kit.Blow) -> Data:
    wound = kit.wound(wearer, blow)
    return {"wearer": wearer, "blow": blow, "wound": wound, "severity": SEVERITY[wound.severity]}


def _hit_fields(actor: Actor) -> Fields:
    most = actor.sheet.wearer.slots_a_hit
    slots = tick(_("Mark a slot")) if most == 1 else Number(_("Slots to mark"), 0, most)
    return blow_fields() | {"slots": slots}


def _blow(asked: Data) -> kit.Blow:
    return replace(kit.Blow(**asked), slots=int(asked["slots"]))


def _preview(actor: Actor, asked: Data) -> tuple[str, Data]:
    wearer, blow = actor.sheet.wearer, _blow(asked)
    better = None if blow.slots else kit.wound(wearer, replace(blow, slots=1))
    return "kits/armour_working.html", working_of(wearer, blow) | {"better": better}


@actions("blow", _("Take a hit on the armour"), fields=_hit_fields, preview=_preview)
def blow(step: Step, actor: Actor, form: ActionForm) -> None:
    key, wearer, struck = actor.key, actor.sheet.wearer, _blow(form.cleaned_data)
    wound = kit.wound(wearer, struck)
    if not wound.landed:
        step.say("evaded", unit=key, total=struck.attack or 0)
        return
    (major, severe), after = wearer.thresholds, kit.suffer(wearer, wound)
    step.change_sheet(key, wearer=after)
    step.say("struck", unit=key, amount=struck.damage)
    worked = {"major": major, "severe": severe, "severity": wound.severity, "slots": wound.slots}
    step.say("wound", (), key, amount=wound.damage, **worked)
    step.confide(
        key, "wounded", amount=wound.hit_points, total=after.hit_points_marked, most=after.hit_points
    )


def _dented(actor: Actor) -> Choices:
    allies = [(actor.key, actor.unit.name), *others(actor, hostile=False, mechs=False)]
    return [(key, name) for key, name in allies if kit.marks(actor.table.sheet(key).wearer)]


def _repair_fields(actor: Actor) -> Fields:
    return {
        "target": pick(_("Whose armour"), _dented(actor)),
        "rest": pick(_("Rest"), terms("short", "long")),
    }


@actions(
    "repair",
    _("Repair on a rest"),
    fields=_repair_fields,
    when=_dented,
    help=_("This takes a rest move, which could have healed or cleared Stress instead."),
)
def repair(step: Step, actor: Actor, form: ActionForm) -> None:
    target, rest = form.cleaned_data["target"], form.cleaned_data["rest"]
    before = step.sheet(target).wearer
    after, faces = kit.repair(before, actor.sheet.wearer, rest, step.recorder)
    step.change_sheet(target, wearer=after)
    step.say("repairs", faces, unit=actor.key, target=target, rest=rest)
    step.confide(target, "repaired", before=kit.marks(before), after=kit.marks(after))


def _boon_fields(actor: Actor) -> Fields:
    return {
        "name": forms.CharField(label=_("Effect"), max_length=60),
        "bonus": Number(_("Slots"), 1, kit.MAX_SCORE, 1),
    }


@actions("boon", _("Gain temporary slots"), fields=_boon_fields, rank="rare")
def boon(step: Step, actor: Actor, form: ActionForm) -> None:
    step.change_sheet(actor.key, wearer=kit.grant(actor.sheet.wearer, kit.Boon(**form.cleaned_data)))
    step.confide(actor.key, "boon", **form.cleaned_data)


@actions(
    "end-boon",
    _("End an effect"),
    fields=lambda actor: {"name": pick(_("Effect"), [(b.name, b.name) for b in actor.sheet.wearer.boons])},
    when=lambda actor: actor.sheet.wearer.boons,
)
def end_boon(step: Step, actor: Actor, form: ActionForm) -> None:
    step.change_sheet(actor.key, wearer=kit.lapse(actor.sheet.wearer, form.cleaned_data["name"]))
    step.confide(actor.key, "boon-ends", **form.cleaned_data)


def _wardrobe(actor: Actor) -> dict[str, kit.Armour]:
    return kit.ARMOURS | {f"own/{armour.name}": armour for armour in actor.table.stage.armours}


def _equip_fields(actor: Actor) -> Fields:
    wardrobe = _wardrobe(actor)
    choices = [(key, f"{armour_name(a)} ({a.major}/{a.severe}, {a.score})") for key, a in wardrobe.items()]
    worn = next((key for key, armour in wardrobe.items() if armour == actor.sheet.wearer.armour), "none")
    return {"armour": pick(_("Armour"), [("none", armour_name(None)), *choices], initial=worn)}


@actions(
    "equip",
    _("Change armour"),
    place="sheet",
    fields=_equip_fields,
    help=_(
        "Gambeson, leather and chainmail are good to start with. Low Evasion gains most from heavy armour."
    ),
)
def equip(step: Step, actor: Actor, form: ActionForm) -> None:
    armour = _wardrobe(actor).get(form.cleaned_data["armour"])
    step.change_sheet(actor.key, wearer=kit.equip(actor.sheet.wearer, armour))
    step.confide(actor.key, "equips", name=armour_name(armour))


@actions("level-up", _("Level up"), place="sheet")
def level_up(step: Step, actor: Actor, form: ActionForm) -> None:
    step.change_sheet(actor.key, wearer=(wearer := kit.level_up(actor.sheet.wearer)))
    step.confide(actor.key, "levels", number=wearer.level)


def _wearer_fields(actor: Actor) -> Fields:
    classes = [(key, f"{TERMS[key]} ({evasion})") for key, evasion in kit.STARTING_EVASION.items()]
    starting = pick(_("Or a class's starting Evasion"), [("", "–"), *classes], required=False)
    further = {_("More options"): "spellcast permanent slots_a_hit"}
    groups = {_("As it stands"): "hit_points hit_points_marked marked"} | further
    wearer = actor.sheet.wearer
    return fields_of(wearer, "level", "base_evasion") | {"starting": starting} | groups_of(wearer, groups)


@actions("wearer", _("Level, Evasion and Hit Points"), place="sheet", fields=_wearer_fields)
def edit_wearer(step: Step, actor: Actor, form: ActionForm) -> None:
    changes = form.changes
    if starting := changes.get("starting"):
        changes["base_evasion"] = kit.STARTING_EVASION[starting]
    kit.checked(revise_sheet(step, actor.key, "wearer", changes), "level")


def _design_fields(actor: Actor) -> Fields:
    groups = {"": "name major severe score tier", FIELDS["feature"]: "evasion agility spellbound feature"}
    fields = groups_of(kit.Armour("", 6, 13, 3), groups)
    fields["evasion"].label = _("Change to Evasion")
    fields["agility"].label = _("Change to Agility")
    return fields


@actions("design", _("Add an armour of your own"), place="scene", fields=_design_fields)
def design(step: Step, actor: Actor, form: ActionForm) -> None:
    armour, armours = kit.Armour(**form.cleaned_data), step.stage.armours
    if armour.severe < armour.major:
        raise Refusal("thresholds-reversed", field="severe")
    if any(each.name == armour.name for each in armours):
        raise Refusal("name-taken", field="name", name=armour.name)
    if len(armours) >= MAX_ITEMS:
        raise Refusal("too-many", most=MAX_ITEMS)
    step.change_stage(armours=(*armours, armour))
    step.say("armour-made", name=armour.name)


@actions(
    "drop-design",
    _("Take an armour off the list"),
    verb=_("Remove"),
    place="scene",
    referee=True,
    fields=lambda actor: {
        "name": pick(FIELDS["name"], [(a.name, a.name) for a in actor.table.stage.armours])
    },
    when=lambda actor: actor.table.stage.armours,
    help=_("Whoever wears it keeps it."),
)
def drop_design(step: Step, actor: Actor, form: ActionForm) -> None:
    name = form.cleaned_data["name"]
    step.change_stage(armours=tuple(armour for armour in step.stage.armours if armour.name != name))
    step.say("armour-dropped", name=name)
