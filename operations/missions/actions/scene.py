"""The log, the briefing, the choice of kits, and who is in the scene."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from insurgency.kits.combat import turns
from insurgency.kits.combat.units import Status
from insurgency.rules import Refusal
from insurgency.rules.notation import PlainRoll
from tribes.models import Role

from ...dice_fields import DiceField
from ..machines import machines
from ..pieces import MAX_UNITS, Dossier, Sheet, Unit
from ..step import GM_ONLY, Step
from ..words.terms import FIELDS, KITS
from .base import ActionForm, Actions, Fields, Hand
from .fields import Number, Prose, fields_of, pick, remembered, revised, several, tick

actions = Actions("any")


@actions("note", _("Add a note"), kit=None, place="log", fields=lambda hand: {"text": Prose(_("Note"))})
def note(step: Step, hand: Hand, form: ActionForm) -> None:
    step.say("note", text=form.cleaned_data["text"])


def _roll_fields(hand: Hand) -> Fields:
    return {
        "notation": DiceField(label=_("Dice"), initial=gettext("2d6")),
        "text": forms.CharField(label=_("What for"), max_length=100, required=False),
    }


@actions("roll", _("Roll dice"), kit=None, place="log", fields=_roll_fields)
def roll(step: Step, hand: Hand, form: ActionForm) -> None:
    plain: PlainRoll = form.cleaned_data["notation"]
    if not plain.terms:
        raise Refusal("nothing-to-roll")
    text = form.cleaned_data["text"] or plain.label
    faces = [step.telling.roll("plain", term.count, term.sides) for term in plain.terms]
    about = {"text": text, "notation": str(plain), "total": plain.total(faces)}
    step.say("roll-for" if text else "roll", sum(faces, ()), "", **about)


@actions(
    "tell",
    _("Tell of the Watchers"),
    kit=None,
    place="scene",
    referee=True,
    fields=lambda hand: fields_of(hand.table.stage, "told"),
    when=lambda hand: hand.has_gm,
)
def tell(step: Step, hand: Hand, form: ActionForm) -> None:
    if (told := form.changes.get("told", step.stage.told)) != step.stage.told:
        step.change_stage(told=told)
        step.say("told" if told else "untold", text=told)


def _name() -> forms.CharField:
    return forms.CharField(label=FIELDS["name"], max_length=60)


def _owner(hand: Hand, initial: int | None = None) -> Fields:
    if not hand.referees:
        return {}
    players = [(str(seat.number), seat.name) for seat in hand.seats if seat.role == Role.PLAYER]
    nobody = [("", _("The GM"))] if hand.has_gm else []
    return remembered(
        {"owner": pick(_("Played by"), [*players, *nobody], required=False, initial=str(initial or ""))}
    )


def _require_free(step: Step, name: str) -> None:
    if any(unit.name.casefold() == name.casefold() for unit in step.units.values()):
        raise Refusal("name-taken", name=name)


def _add(step: Step, unit: Unit) -> str:
    _require_free(step, unit.name)
    if len(step.units) >= MAX_UNITS:
        raise Refusal("too-many", most=MAX_UNITS)
    step.change_stage(counted=step.stage.counted + 1)
    step.units[key := f"u{step.stage.counted}"] = unit
    step.say("joins", unit=key)
    return key


def _character_fields(hand: Hand) -> Fields:
    return {"name": _name(), **_owner(hand, None if hand.has_gm else hand.seat.number)}


@actions("add-character", _("Add a character"), place="scene", fields=_character_fields)
def add_character(step: Step, hand: Hand, form: ActionForm) -> str:
    owner = form.cleaned_data.get("owner", hand.seat.number)
    return _add(step, Unit(form.cleaned_data["name"], owner=int(owner) if owner else None, sheet=Sheet()))


def _enemy_fields(hand: Hand) -> Fields:
    kinds = [(key, name) for key, (name, _size, _dossier) in machines().items()]
    return {
        "machine": pick(_("Start from"), [*kinds, ("", _("A blank sheet"))], required=False),
        "name": forms.CharField(label=_("Another name"), max_length=55, required=False),
        "count": Number(_("How many"), 1, 20, 1),
        **({"known": tick(_("The players know its numbers"))} if hand.has_gm else {}),
    }


@actions("add-enemy", _("Add an enemy"), place="scene", referee=True, fields=_enemy_fields)
def add_enemy(step: Step, hand: Hand, form: ActionForm) -> str:
    asked = form.cleaned_data
    name, size, dossier = machines().get(asked["machine"], (gettext("Enemy"), 1, Dossier(Sheet())))
    name, key = asked["name"] or name, ""
    taken = {unit.name.casefold() for unit in step.units.values()}
    names = (name if number == 1 else f"{name} {number}" for number in range(1, 2 * MAX_UNITS))
    for free in [each for each in names if each.casefold() not in taken][: asked["count"]]:
        # Without a GM nobody could keep the numbers.
        known = asked.get("known", True)
        key = _add(step, Unit(free, True, status=Status(size), sheet=dossier.sheet if known else None))
        step.dossiers[key] = replace(dossier, sheet=None) if known else dossier
    return key


def _kit_fields(hand: Hand) -> Fields:
    return remembered({"kits": several(_("Kits in use"), KITS.items(), initial=list(hand.table.stage.kits))})


@actions(
    "kits",
    _("Table kits"),
    kit=None,
    place="scene",
    referee=True,
    fields=_kit_fields,
    help=_("Optional helpers for playing the scene. Turning one off hides it, and loses nothing."),
)
def choose_kits(step: Step, hand: Hand, form: ActionForm) -> None:
    chosen = tuple(kit for kit in KITS if kit in form.changes.get("kits", step.stage.kits))
    for kit in KITS:
        if (kit in chosen) != (kit in step.stage.kits):
            step.say("kit-on" if kit in chosen else "kit-off", kit=kit)
    step.change_stage(kits=chosen)


def _unit_fields(hand: Hand) -> Fields:
    fields = fields_of(hand.unit, "name") | fields_of(hand.sheet, "gear")
    if not hand.unit.hostile:
        return fields | _owner(hand, hand.unit.owner)
    dossier = hand.table.dossiers.get(hand.key, Dossier())
    return fields | (fields_of(dossier, "facts", "secrets") if hand.seat.role == Role.GM else {})


@actions("describe", _("Name and notes"), place="sheet", fields=_unit_fields)
def describe(step: Step, hand: Hand, form: ActionForm) -> None:
    key, changes = hand.key, form.changes
    if (name := changes.get("name", hand.unit.name)) != hand.unit.name:
        if name.casefold() != hand.unit.name.casefold():
            _require_free(step, name)
        step.change_unit(key, name=name)
        step.say("renamed", unit=key, name=hand.unit.name)
    if "owner" in changes:
        seat = next((seat for seat in hand.seats if str(seat.number) == changes["owner"]), None)
        step.change_unit(key, owner=seat.number if seat else None)
        step.say("handed", unit=key, name=(seat or hand.seat).name)
    step.change_sheet(key, gear=revised(step, hand.sheet, changes, key, key).gear)
    if "facts" in changes or "secrets" in changes:
        step.dossiers[key] = revised(step, step.dossiers.get(key, Dossier()), changes, key, GM_ONLY)


@actions(
    "reveal",
    _("Reveal its numbers"),
    place="sheet",
    referee=True,
    when=lambda hand: not hand.unit.sheet,
    fields=lambda hand: {},
    help=_("The players will see this sheet from now on. Its secrets stay yours."),
)
def reveal(step: Step, hand: Hand, form: ActionForm) -> None:
    step.reveal(hand.key)


@actions(
    "remove",
    _("Remove from the scene"),
    place="sheet",
    referee=True,
    fields=lambda hand: {},
    help=_("Its sheet goes with it. Taking the step back brings both back."),
)
def remove(step: Step, hand: Hand, form: ActionForm) -> None:
    step.say("leaves", unit=hand.key)
    with step.bout() as bout:
        turns.remove(bout, hand.key)
    del step.units[hand.key]
