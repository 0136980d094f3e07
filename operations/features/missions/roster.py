"""Every unit at a glance."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from insurgency.kits.combat import turns

from .actions.base import Actor
from .pieces import Sheet, Unit
from .words.terms import FIELDS, TERMS

_STANCE = ("token", "hull_down", "clouds", "shining", "lit", "fired_mb")


@dataclass(frozen=True)
class Row:
    key: str
    unit: Unit
    sheet: Sheet | None
    url: str
    classes: str
    marks: str
    figures: str


def roster(actor: Actor, url: Callable[[str], str]) -> list[Row]:
    table, bout = actor.table, actor.bout()
    kits, encounter = table.stage.kits, table.stage.encounter
    fighting = "combat" in kits and encounter.round
    due = turns.due(bout) if fighting and not encounter.turn else []
    turn_words = {
        "active": _("Its turn"),
        "due": _("Can go next"),
        "acted": _("Has acted"),
        "destroyed": str(FIELDS["destroyed"]),
    }
    hp, heat, slots, marked = (
        str(FIELDS["hp"]),
        str(FIELDS["heat"]),
        _("Free slots"),
        str(FIELDS["hit_points_marked"]),
    )
    rows = []
    for key, unit in sorted(table.units.items(), key=lambda each: each[1].hostile):
        sheet, marks, figures = table.known_sheet(key), [], []
        states = {
            "destroyed": "combat" in kits and unit.status.destroyed,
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
        if sheet and "combat" in kits:
            figures.append(f"{hp} {sheet.mech.hp}/{sheet.mech.max_hp} · {heat} {sheet.mech.heat}")
        elif sheet and "armour" in kits:
            figures.append(f"{marked} {sheet.wearer.hit_points_marked} · {slots} {sheet.wearer.free_slots}")
        classes = f"side-{'watchers' if unit.hostile else 'resistance'} {state}"
        rows.append(Row(key, unit, sheet, url(key), classes, " · ".join(marks), "".join(figures)))
    return rows
