"""The log, the briefing, the choice of kits, and who is in the scene."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from insurgency.kits.combat import turns
from insurgency.kits.combat.units import UnitStatus
from insurgency.kits.pools import Character
from insurgency.rules import Refusal
from insurgency.rules.notation import PlainRoll
from insurgency.web.dice_fields import DiceField
from operations.features.missions.forms import ActionForm, Data, Fields
from operations.features.missions.machines import machines
from operations.features.missions.pieces import MAX_UNITS, Dossier, Unit, UnitSheet
from operations.features.missions.step import Step
from operations.features.missions.words.terms import FIELDS, KITS
from operations.state import policy
from tribes.models import Role

from .base import Actions, Actor
from .characters import give_first_skills, rate, rating_fields
from .fields import Number, Prose, fields_of, pick, remembered, revised, several, tick
from .pools import ROLL
from .secrecy import purpose_of, secrecy

actions = Actions("any")

ADD = _("Add to the scene")


@actions("note", _("Add a note"), kit=None, place="log", fields=lambda actor: {"text": Prose(_("Note"))})
def note(step: Step, actor: Actor, form: ActionForm) -> None:
    step.say("note", text=form.cleaned_data["text"])


def _roll_fields(actor: Actor) -> Fields:
    return {
        "notation": DiceField(label=_("Dice"), initial=gettext("2d6")),
        "text": forms.CharField(label=_("What for"), max_length=100, required=False),
    } | secrecy(actor)


@actions("roll", _("Roll dice"), kit=None, place="log", fields=_roll_fields, verb=ROLL)
def roll(step: Step, actor: Actor, form: ActionForm) -> None:
    plain: PlainRoll = form.cleaned_data["notation"]
    if not plain.terms:
        raise Refusal("nothing-to-roll", field="notation")
    text, private = purpose_of(step, actor, form, plain.label)
    faces = [step.recorder.roll("plain", term.count, term.sides, private) for term in plain.terms]
    about: Data = {"text": text, "notation": str(plain), "total": plain.total(faces)}
    step.say("roll-for" if text else "roll", sum(faces, ()), private, **about)


@actions(
    "tell",
    _("Tell of the Watchers"),
    kit=None,
    place="scene",
    referee=True,
    fields=lambda actor: fields_of(actor.table.stage, "told"),
    when=lambda actor: actor.has_gm,
)
def tell(step: Step, actor: Actor, form: ActionForm) -> None:
    if (told := form.changes.get("told", step.stage.told)) != step.stage.told:
        step.change_stage(told=told)
        step.say("told" if told else "untold", text=told)


def _owner(actor: Actor, initial: int | None = None) -> Fields:
    if not actor.referees:
        return {}
    players = [(str(seat.number), seat.name) for seat in actor.seats if seat.role == Role.PLAYER]
    nobody = [("", _("The GM"))] if actor.has_gm else []
    return remembered(
        {"owner": pick(_("Played by"), [*players, *nobody], required=False, initial=str(initial or ""))}
    )


def _require_free(step: Step, name: str) -> None:
    if any(unit.name.casefold() == name.casefold() for unit in step.units.values()):
        raise Refusal("name-taken", field="name", name=name)


def _add(step: Step, unit: Unit) -> str:
    _require_free(step, unit.name)
    if len(step.units) >= MAX_UNITS:
        raise Refusal("too-many", field="count", most=MAX_UNITS)
    step.change_stage(counted=step.stage.counted + 1)
    step.units[key := f"u{step.stage.counted}"] = unit
    step.say("joins", unit=key)
    return key


def _character_fields(actor: Actor) -> Fields:
    ratings = rating_fields(actor, Character()) if "pool" in actor.table.stage.kits else {}
    name = forms.CharField(label=FIELDS["name"], max_length=60)
    return {"name": name, **_owner(actor, None if actor.has_gm else actor.seat.number), **ratings}


@actions("add-character", _("Add a character"), place="scene", fields=_character_fields, verb=ADD)
def add_character(step: Step, actor: Actor, form: ActionForm) -> str:
    owner = form.cleaned_data.get("owner", actor.seat.number)
    sheet = UnitSheet(character=rate(Character(), step.stage.skills, form.cleaned_data))
    return _add(step, Unit(form.cleaned_data["name"], owner=int(owner) if owner else None, sheet=sheet))


def _enemy_fields(actor: Actor) -> Fields:
    kinds = [(key, name) for key, (name, _size, _dossier) in machines().items()]
    return {
        "machine": pick(_("Start from"), [*kinds, ("", _("A blank sheet"))], required=False),
        "name": forms.CharField(label=_("Another name"), max_length=55, required=False),
        "count": Number(_("How many"), 1, 20, 1),
        **({"known": tick(_("The players know its numbers"))} if actor.has_gm else {}),
    }


@actions("add-enemy", _("Add an enemy"), place="scene", referee=True, fields=_enemy_fields, verb=ADD)
def add_enemy(step: Step, actor: Actor, form: ActionForm) -> str:
    asked = form.cleaned_data
    name, size, dossier = machines().get(asked["machine"], (gettext("Enemy"), 1, Dossier(UnitSheet())))
    name, key = asked["name"] or name, ""
    taken = {unit.name.casefold() for unit in step.units.values()}
    names = (name if number == 1 else f"{name} {number}" for number in range(1, 2 * MAX_UNITS))
    for free in [each for each in names if each.casefold() not in taken][: asked["count"]]:
        # A table with no GM has nobody to keep the numbers secret, so they are known by default.
        known = asked.get("known", True)
        key = _add(step, Unit(free, True, status=UnitStatus(size), sheet=dossier.sheet if known else None))
        step.dossiers[key] = replace(dossier, sheet=None) if known else dossier
    return key


def _kit_fields(actor: Actor) -> Fields:
    return remembered({"kits": several(_("Kits in use"), KITS.items(), initial=list(actor.table.stage.kits))})


@actions(
    "kits",
    _("Kits"),
    kit=None,
    place="scene",
    referee=True,
    fields=_kit_fields,
    help=_("Optional helpers for playing the scene. Turning one off hides it, and loses nothing."),
)
def choose_kits(step: Step, actor: Actor, form: ActionForm) -> None:
    chosen = tuple(kit for kit in KITS if kit in form.changes.get("kits", step.stage.kits))
    for kit in KITS:
        if (kit in chosen) != (kit in step.stage.kits):
            step.say("kit-on" if kit in chosen else "kit-off", kit=kit)
    if chosen != step.stage.kits:
        step.change_stage(kits=chosen)
        give_first_skills(step)


def _unit_fields(actor: Actor) -> Fields:
    fields = fields_of(actor.unit, "name") | fields_of(actor.sheet, "gear")
    if not actor.unit.hostile:
        return fields | _owner(actor, actor.unit.owner)
    dossier = actor.table.dossiers.get(actor.key, Dossier())
    return fields | (fields_of(dossier, "facts", "secrets") if policy.READ_GM_SECRETS(actor.viewer) else {})


@actions("describe", _("Name and notes"), place="sheet", fields=_unit_fields)
def describe(step: Step, actor: Actor, form: ActionForm) -> None:
    key, changes = actor.key, form.changes
    if (name := changes.get("name", actor.unit.name)) != actor.unit.name:
        if name.casefold() != actor.unit.name.casefold():
            _require_free(step, name)
        step.change_unit(key, name=name)
        step.say("renamed", unit=key, name=actor.unit.name)
    if "owner" in changes:
        seat = next((seat for seat in actor.seats if str(seat.number) == changes["owner"]), None)
        step.change_unit(key, owner=seat.number if seat else None)
        step.say("handed", unit=key, name=(seat or actor.seat).name)
    step.change_sheet(key, gear=revised(step, actor.sheet, changes, key, key).gear)
    if "facts" in changes or "secrets" in changes:
        step.dossiers[key] = revised(step, step.dossiers.get(key, Dossier()), changes, key, step.screen)


@actions(
    "reveal",
    _("Reveal its numbers"),
    place="sheet",
    referee=True,
    when=lambda actor: not actor.unit.sheet,
    verb=_("Reveal"),
    help=_("The players will see this sheet from now on. Its secrets stay yours."),
)
def reveal(step: Step, actor: Actor, form: ActionForm) -> None:
    step.reveal(actor.key)


@actions(
    "remove",
    _("Remove from the scene"),
    place="sheet",
    referee=True,
    verb=_("Remove"),
    help=_("Its sheet goes with it. Taking the step back brings both back."),
)
def remove(step: Step, actor: Actor, form: ActionForm) -> None:
    step.say("leaves", unit=actor.key)
    with step.bout() as bout:
        turns.remove(bout, actor.key)
    del step.units[actor.key]
