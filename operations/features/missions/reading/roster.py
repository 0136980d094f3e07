from collections.abc import Callable, Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from insurgency.kits import Kit
from insurgency.kits.combat import turns
from insurgency.kits.pools import ATTRIBUTES
from operations.features.missions.actions.base import Actor
from operations.features.missions.pieces import Unit, UnitSheet
from operations.features.missions.words.terms import FIELDS, TERMS

_STANCE = ("token", "hull_down", "clouds", "shining", "lit", "fired_mb")


@dataclass(frozen=True)
class RosterRow:
    key: str
    unit: Unit
    sheet: UnitSheet | None
    url: str
    classes: str
    marks: str
    figures: str


def roster(actor: Actor, url: Callable[[str], str]) -> list[RosterRow]:
    table, bout = actor.table, actor.bout
    kits, encounter = table.stage.kits, table.stage.encounter
    fighting = table.fighting
    due = turns.due(bout) if fighting and not encounter.turn else []
    turn_words = {
        "active": _("Its turn"),
        "due": _("Can go next"),
        "acted": _("Has acted"),
        "destroyed": str(FIELDS["destroyed"]),
        "on-foot": _("Mech destroyed"),
    }
    rows = []
    for key, unit in sorted(table.units.items(), key=lambda each: each[1].hostile):
        sheet, marks = table.known_sheet(key), []
        states = {
            "destroyed": table.is_wreck(key),
            "on-foot": "combat" in kits and unit.status.destroyed,
            "active": fighting and bout.is_active(key),
            "due": key in due,
            "acted": fighting and key in encounter.acted,
        }
        if state := next((name for name, holds in states.items() if holds), ""):
            marks.append(turn_words[state])
        if "combat" in kits:
            marks += [str(TERMS[condition]) for condition in unit.status.conditions]
            if bout.grapples_of(key):
                marks.append(_("In a grapple"))
            elif bout.is_engaged(key):
                marks.append(str(TERMS["engaged"]))
        if "concealment" in kits:
            marks += [str(TERMS[unit.stance.speed])] if unit.stance.speed != "stationary" else []
            marks += [str(FIELDS[mark]) for mark in _STANCE if getattr(unit.stance, mark)]
        if "pool" in kits and unit.sheet and unit.sheet.character.broken:
            marks.append(_("Broken"))
        figures = (
            " · ".join(f"{label}\N{NBSP}{figure}" for label, figure in _glance(sheet, kits)) if sheet else ""
        )
        classes = f"side-{'watchers' if unit.hostile else 'resistance'} {state}"
        rows.append(RosterRow(key, unit, sheet, url(key), classes, " · ".join(marks), figures))
    return rows


def _glance(sheet: UnitSheet, kits: tuple[Kit, ...]) -> Iterator[tuple[object, object]]:
    own, mech, wearer = sheet.character, sheet.mech, sheet.wearer
    if "pool" in kits:
        yield from ((FIELDS[a], f"{own.now(a)}/{getattr(own, a)}") for a in ATTRIBUTES if own.lost.get(a))
        yield from [(FIELDS["feral"], own.feral)] * bool(own.feral)
    if "combat" in kits:
        yield from ((FIELDS["hp"], f"{mech.hp}/{mech.max_hp}"), (FIELDS["heat"], mech.heat))
    elif "armour" in kits:
        yield from (
            (FIELDS["hit_points_marked"], wearer.hit_points_marked),
            (_("Free slots"), wearer.free_slots),
        )
