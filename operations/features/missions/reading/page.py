"""The mission page is built from the table as its viewer may know it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from insurgency.kits.steps import Note
from operations.features.missions.actions import ACTIONS
from operations.features.missions.actions.base import Actor, KitAction
from operations.features.missions.actions.pools import call_for, pushable, quick_roller
from operations.features.missions.forms import ActionForm, Data
from operations.features.missions.table import LogRecord
from operations.features.missions.words.notes import note_words
from operations.features.missions.words.terms import KITS, TERMS
from operations.reading.position import last_report
from operations.state import policy
from operations.state.scene import Scene
from tribes.models import RealDice

from .pushing import prospect
from .roster import RosterRow, roster
from .stat_blocks import FIGURES, items_of

LOG_STEPS = 12
FEW = 5


class MissionPage:
    def __init__(self, scene: Scene, asked: Mapping[str, Any]) -> None:
        self.scene, self.viewer = scene, scene.viewer
        seat = self.viewer.own_seat
        actor = Actor.of(scene, seat, asked.get("unit", ""), asked.get("item", ""))
        self.table = table = actor.table
        self.stage, self.kits, self.encounter = table.stage, table.stage.kits, table.stage.encounter
        self.typed = scene.campaign.real_dice == RealDice.ALL if seat.real_dice is None else seat.real_dice
        own = next((key for key, unit in table.units.items() if unit.owner == seat.number), "")
        self.actor = replace(actor, key=(actor.key or own) if self.kits else "")
        self._path = self.viewer.url("mission")

    def url(self, **changes: str) -> str:
        query = {name: value for name, value in ({"unit": self.actor.key} | changes).items() if value}
        return f"{self._path}?{urlencode(query)}" if query else self._path

    @property
    def links(self) -> dict[str, str]:
        return {
            "skills": self.url(do="skills"),
            "character": self.url(do="add-character"),
            "others": self.url(unit=""),
        }

    @property
    def light(self) -> StrOrPromise:
        return TERMS[self.stage.sky.light]

    @cached_property
    def rows(self) -> list[RosterRow]:
        return roster(self.actor, lambda key: self.url(unit=key))

    @cached_property
    def row(self) -> RosterRow | None:
        return next((row for row in self.rows if row.key == self.actor.key), None)

    @property
    def hits(self) -> list[tuple[RosterRow, str]]:
        rows = {row.key: row for row in self.rows}
        return [
            (rows[hit.unit], ", ".join(f"{TERMS[harm]} {amount}" for harm, amount in parts if amount))
            for hit in self.encounter.hits
            if hit.unit in rows
            for parts in [((hit.type, hit.damage), ("burn", hit.burn), ("heat", hit.heat))]
        ]

    @property
    def blocks(self) -> Iterator[Data]:
        actor, editable = self.actor, self.actor.controls and not self.scene.campaign.ended
        for kit in self.kits:
            items = [
                (editable and self.url(do=action, item=name), name, words, spent)
                for action, name, words, spent in items_of(actor.sheet, kit)
            ]
            shown = kit == ("combat" if self.table.fighting else self.kits[0])
            yield {"title": KITS[kit], "open": shown, "figures": FIGURES[kit](actor), "items": items}

    def is_secret(self, action: KitAction, form: ActionForm) -> bool:
        """Say whether a shared screen must leave this form out."""
        hostile = action.needs_unit and self.actor.unit.hostile
        last = self.table.last_word(quick_roller(self.actor))
        pushes_unseen = action.name == "push-quick-pool" and bool(last.about.get("secret"))
        return policy.READ_GM_SECRETS(self.viewer) and (hostile or pushes_unseen or form.in_secret)

    @property
    def shows_sheets(self) -> bool:
        """Sheets appear once the group has asked for them, added someone, or turned on another game's kit."""
        return bool(self.kits and (self.stage.skills or self.table.units or self.kits != ("pool",)))

    @property
    def offers_sheets(self) -> bool:
        return ACTIONS["sheets"] in self._open

    @cached_property
    def at_hand(self) -> KitAction | None:
        """Return the roll whose form is open when no other is.

        A group without sheets gets none until it has rolled a pool.
        """
        if not (self.shows_sheets or self.table.last_word(quick_roller(self.actor)).handfuls):
            return None
        is_quick = not self.actor.key and (self.actor.referees or not self.shows_sheets)
        action = ACTIONS["quick-pool" if is_quick else "pool"]
        return action if action in self._open and not self.table.fighting else None

    @property
    def opens_briefing(self) -> bool:
        """The briefing gives way to sheets once the player has a character or the first dice are rolled."""
        notes = (note for record in self.table.log if not record.secret for note in record.notes)
        rolled = any(note.faces or note.handfuls for note in notes)
        return not self.shows_sheets or (not rolled and (self.actor.referees or not self.actor.key))

    def _in_view(self, note: Note, steps: int = 1) -> bool:
        return any(each is note for step in self.log[:steps] for record in step for each in record.notes)

    @property
    def call(self) -> Data:
        note = "pool" in self.kits and self.actor.key and call_for(self.actor)
        return {"words": note_words(note), "in_view": self._in_view(note)} if note else {}

    @property
    def pushes(self) -> Iterator[Data]:
        actor = self.actor
        for name, roller in (("push-pool", actor.key), ("push-quick-pool", quick_roller(actor))):
            if ACTIONS[name] in self._open and (note := pushable(actor, roller)):
                own = actor.sheet.character if roller == actor.key else None
                secret = note.about.get("secret") or (own and not actor.unit.sheet)
                earlier = "" if self._in_view(note) else note_words(note)
                shown = {"earlier": earlier, "open": self._in_view(note, FEW)}
                yield prospect(note, own, self.table.gear_of(note)) | shown | {"do": name, "secret": secret}

    @property
    def may_undo(self) -> bool:
        return self.actor.referees and self.table.last_step is not None and not self.scene.campaign.ended

    @cached_property
    def last_report(self) -> int | None:
        return last_report(self.scene)

    @property
    def budget(self) -> list[str]:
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
    def _open(self) -> dict[KitAction, str]:
        """Map each action on offer to the reason why it would be refused now, or to an empty string."""
        actions = () if self.scene.campaign.ended else ACTIONS.values()
        return {action: action.obstacle(self.actor) for action in actions if action.is_offered(self.actor)}

    def _is_listed(self, action: KitAction) -> bool:
        """Some actions have a place of their own, and those that set up sheets wait until they are wanted."""
        if action.rank == "push" or action is self.at_hand or action.name == "sheets":
            return False
        if action.name == "add-character":
            return not self.offers_sheets
        return self.shows_sheets or not (action.kit and action.place == "scene")

    @cached_property
    def offers(self) -> dict[str, list[tuple[KitAction, str]]]:
        """Group the offers and their addresses by place. Rare ones are set apart, unless there are few."""
        offers: dict[str, list[tuple[KitAction, str]]] = defaultdict(list)
        for action in sorted(self._open, key=lambda action: action.rank != "urgent"):
            if not self._open[action] and self._is_listed(action):
                place = "rare" if action.rank == "rare" else action.place
                offers[place].append((action, self.url(do=action.name)))
        if len(offers["play"] + offers["rare"]) <= FEW:
            offers["play"] += offers.pop("rare")
        return offers

    @property
    def barred(self) -> list[tuple[str, list[StrOrPromise]]]:
        labels = defaultdict(list)
        for action, reason in self._open.items():
            labels[reason].append(action.label)
        return [(reason, barred) for reason, barred in labels.items() if reason]

    @cached_property
    def log(self) -> list[list[LogRecord]]:
        """List the newest steps first, each together with its secret half."""
        steps: list[list[LogRecord]] = []
        # Only public steps are counted, so that a shared screen does not betray the GM's secret ones.
        public = [place for place, record in enumerate(self.table.log) if not record.secret]
        for record in self.table.log[public[-LOG_STEPS] if len(public) > LOG_STEPS else 0 :]:
            if steps and getattr(record.happening, "paired", False):
                steps[-1].append(record)
            else:
                steps.append([record])
        return [[record for record in step if record.lines] for step in reversed(steps)]

    def preview(self, action: KitAction, form: ActionForm) -> dict[str, Any] | None:
        """Preview the action with what has been entered, using initial values for the empty fields."""
        if action.preview is None:
            return None
        asked = {name: field.initial for name, field in form.fields.items()}
        if form.is_bound:
            if not all(form.has_error(name, "required") for name in form.errors):
                return {"errors": form.faults}
            asked |= form.cleaned_data
        if self._open.get(action) != "":
            return {}
        template, context = action.preview(self.actor, asked)
        return context | {"template": template}
