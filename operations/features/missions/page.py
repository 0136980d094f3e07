"""What the mission page shows, from the viewer's own table."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from insurgency.kits.combat.units import System, Weapon
from insurgency.rules import Faces
from operations.reading.position import last_report
from operations.state.scene import Scene
from tribes.models import RealDice

from .actions import ACTIONS
from .actions.base import Action, ActionForm, Actor, Place
from .happenings import Noted
from .pieces import Kit
from .roster import Row, roster
from .stat_blocks import Figures, figures_of, item_words
from .table import Record, table_of
from .words.notes import note_words
from .words.terms import TERMS

LOG_STEPS = 12


@dataclass(frozen=True)
class Offer:
    action: Action
    url: str


@dataclass(frozen=True)
class Told:
    record: Record
    lines: list[tuple[str, Faces]]


class MissionPage:
    def __init__(self, scene: Scene, asked: Mapping[str, Any]) -> None:
        self.scene, self.viewer = scene, scene.viewer
        self.table = table = table_of(scene.events(), scene.number)
        self.stage, self.kits, self.encounter = table.stage, table.stage.kits, table.stage.encounter
        seat = self.viewer.own_seat
        self.dice = asked["dice"] if asked.get("dice") in ("app", "typed") else ""
        self.typed = self.dice == "typed" or (not self.dice and scene.campaign.real_dice == RealDice.ALL)
        key = asked.get("unit", "")
        if key not in table.units:
            key = next((key for key, unit in table.units.items() if unit.owner == seat.number), "")
        self.actor = Actor.of(table, key if self.kits else "", seat, scene.seats, asked.get("item", ""))
        self._path = self.viewer.url("mission")

    def url(self, **changes: str) -> str:
        query = {
            name: value
            for name, value in ({"unit": self.actor.key, "dice": self.dice} | changes).items()
            if value
        }
        return f"{self._path}?{urlencode(query)}" if query else self._path

    @property
    def other_dice_url(self) -> str:
        return self.url(dice="app" if self.typed else "typed")

    @property
    def light(self) -> StrOrPromise:
        return TERMS[self.stage.sky.light]

    @cached_property
    def rows(self) -> list[Row]:
        return roster(self.actor, lambda key: self.url(unit=key))

    @cached_property
    def row(self) -> Row | None:
        return next((row for row in self.rows if row.key == self.actor.key), None)

    @property
    def hits(self) -> list[tuple[Row, str]]:
        rows = {row.key: row for row in self.rows}
        return [
            (rows[hit.unit], ", ".join(f"{TERMS[harm]} {amount}" for harm, amount in parts if amount))
            for hit in self.encounter.hits
            if hit.unit in rows
            for parts in [((hit.type, hit.damage), ("burn", hit.burn), ("heat", hit.heat))]
        ]

    @cached_property
    def figures(self) -> dict[Kit, Figures]:
        return figures_of(self.actor.unit, self.actor.sheet, self.kits)

    @property
    def items(self) -> list[dict[str, object]]:
        mech, editable = self.actor.sheet.mech, self.actor.controls and not self.scene.campaign.ended
        racks: dict[str, Sequence[Weapon | System]] = {"weapon": mech.weapons, "system": mech.gear}
        return [
            {"name": item.name, "words": item_words(item), "destroyed": item.destroyed}
            | ({"url": self.url(do=action, item=item.name)} if editable else {})
            for action, items in racks.items()
            for item in items
        ]

    @property
    def form_is_secret(self) -> bool:
        return bool(self.actor.key and self.actor.unit.hostile and self.viewer.is_gm)

    @property
    def may_undo(self) -> bool:
        return self.actor.referees and self.table.last_step is not None and not self.scene.campaign.ended

    @property
    def first_character_url(self) -> str:
        return self.url(do="add-character")

    @cached_property
    def last_report(self) -> int | None:
        return last_report(self.scene)

    @property
    def budget(self) -> list[str]:
        """What is left of the selected unit's turn."""
        turn = self.encounter.turn
        if turn is None or turn.unit != self.actor.key or not self.actor.controls:
            return []
        quick = 0 if turn.full else (1 if turn.reeling else 2) - len(turn.quick)
        spaces = 0 if turn.stopped or turn.reeling else max(0, self.actor.sheet.mech.speed - turn.moved)
        return [
            _("Spaces left: %(count)s") % {"count": spaces},
            _("Quick actions left: %(count)s") % {"count": quick + turn.extra},
        ]

    @cached_property
    def _offered(self) -> tuple[dict[Place, list[Offer]], dict[str, list[str]]]:
        offers: dict[Place, list[Offer]] = {"play": [], "sheet": [], "log": [], "scene": []}
        barred = defaultdict(list)
        for action in () if self.scene.campaign.ended else ACTIONS.values():
            if action.is_for(self.actor) and action.when(self.actor):
                if reason := action.obstacle(self.actor):
                    barred[reason].append(str(action.label))
                else:
                    offers[action.place].append(Offer(action, self.url(do=action.name)))
        offers["play"].sort(key=lambda offer: not offer.action.urgent)
        return offers, dict(barred)

    @property
    def offers(self) -> dict[Place, list[Offer]]:
        return self._offered[0]

    @property
    def barred(self) -> list[tuple[str, list[str]]]:
        return list(self._offered[1].items())

    @cached_property
    def log(self) -> list[list[Told]]:
        """The newest steps first, each with its secret half, if it has one."""
        steps: list[list[Record]] = []
        # Counted in public steps, so that a shared screen shows the same ones whatever the GM did in secret.
        public = [place for place, record in enumerate(self.table.log) if not record.secret]
        for record in self.table.log[public[-LOG_STEPS] if len(public) > LOG_STEPS else 0 :]:
            if steps and getattr(record.happening, "paired", False):
                steps[-1].append(record)
            else:
                steps.append([record])
        return [
            [self._told(record) for record in step if getattr(record.happening, "notes", True)]
            for step in reversed(steps)
        ]

    def _told(self, record: Record) -> Told:
        if isinstance(record.happening, Noted):
            return Told(record, [(note_words(note), note.faces) for note in record.happening.notes])
        return Told(record, [(record.happening.words(self.scene.names), ())])

    def preview(self, action: Action, form: ActionForm) -> dict[str, Any] | None:
        """With what has been entered so far, and the initial value for anything that is still empty."""
        if action.preview is None:
            return None
        asked = {name: field.initial for name, field in form.fields.items()}
        if form.is_bound:
            wrong = [
                f"{form[name].label}: {' '.join(error.messages)}"
                for name, errors in form.errors.as_data().items()
                for error in errors
                if error.code != "required"
            ]
            if wrong:
                return {"template": "missions/preview_errors.html", "errors": wrong}
            asked |= form.cleaned_data
        if not action.when(self.actor) or action.obstacle(self.actor):
            return None
        template, context = action.preview(self.actor, asked)
        return context | {"template": template}
