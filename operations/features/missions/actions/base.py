"""An action joins a form to a kit's rule, and says who may use it and when it is worth offering."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from django import forms
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from insurgency.kits.combat.bout import Bout
from insurgency.kits.combat.units import Fighter
from insurgency.kits.telling import Telling
from insurgency.rules import Refusal, ScriptedDice
from operations.features.missions.pieces import Kit, Sheet, Unit
from operations.features.missions.step import Step
from operations.features.missions.table import Pieces
from operations.features.missions.words.refusals import refusal_words
from tribes.models import Role, Seat

Fields = dict[str, forms.Field]
Data = dict[str, Any]
# Where it is offered: among a unit's own actions, under its sheet, by the log, or with the scene.
Place = Literal["play", "sheet", "log", "scene"]


@dataclass(frozen=True)
class Actor:
    """Someone at the table, and the unit that they have picked up, if any."""

    table: Pieces
    key: str
    seat: Seat
    seats: list[Seat]
    has_gm: bool
    # The name of the weapon or system that they are editing.
    item: str = ""

    @classmethod
    def of(cls, table: Pieces, key: str, seat: Seat, seats: list[Seat], item: str = "") -> "Actor":
        # The seat as it is now, since its role may have changed since the request came in.
        seat = next((each for each in seats if each.pk == seat.pk), seat)
        return cls(
            table, key if key in table.units else "", seat, seats, any(s.role == Role.GM for s in seats), item
        )

    @property
    def referees(self) -> bool:
        return self.seat.role == Role.GM or (self.seat.organiser and not self.has_gm)

    @property
    def unit(self) -> Unit:
        return self.table.units[self.key]

    @property
    def sheet(self) -> Sheet:
        return self.table.sheet(self.key)

    @property
    def controls(self) -> bool:
        if not self.key or self.table.known_sheet(self.key) is None:
            return False
        return self.referees or self.unit.owner == self.seat.number

    @cached_property
    def _fighters(self) -> dict[str, Fighter]:
        return self.table.fighters()

    def bout(self) -> Bout:
        """A copy to try things on, with no dice."""
        return Bout(self._fighters, self.table.stage.encounter, Telling(ScriptedDice({})))


class ActionForm(forms.Form):
    # The fields that are folded away, since they are seldom needed.
    RARE = ("blocked", "bonus_damage", "also", "willing", "changed", "target_number")

    def __init__(self, data: Mapping[str, Any] | None, fields: Fields) -> None:
        super().__init__(data)
        self.fields.update(fields)

    @property
    def usual(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.RARE]

    @property
    def rare(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in self.RARE]

    @property
    def unfolded(self) -> bool:
        return self.is_bound and any(field.errors or field.name in self.changed_data for field in self.rare)

    @property
    def changes(self) -> Data:
        """Only what the sender altered, so that what others did meanwhile stays."""
        return {name: self.cleaned_data[name] for name in self.changed_data}


# Returns the key of a unit to show next, if that is another.
Perform = Callable[[Step, Actor, ActionForm], str | None]


@dataclass(frozen=True)
class Action:
    name: str
    label: StrOrPromise
    perform: Perform
    # With "any", any kit will do.
    kit: Kit | Literal["any"] | None
    place: Place = "play"
    referee: bool = False
    fields: Callable[[Actor], Fields] | None = None
    when: Callable[[Actor], object] = lambda actor: True
    # Tried on a copy beforehand, to explain what would be refused.
    trial: Callable[[Bout, str], object] | None = None
    # The template and context of what the form would come to, shown as it is filled in.
    preview: Callable[[Actor, Data], tuple[str, Data]] | None = None
    help: StrOrPromise = ""
    urgent: bool = False
    # False for what only answers a question.
    records: bool = True

    @property
    def needs_unit(self) -> bool:
        return self.place in ("play", "sheet")

    # A template would call `fields` and `preview` to test them.
    @property
    def has_form(self) -> bool:
        return self.fields is not None

    @property
    def has_preview(self) -> bool:
        return self.preview is not None

    def why_not(self, actor: Actor) -> str:
        kits = actor.table.stage.kits
        if self.kit and not (kits if self.kit == "any" else self.kit in kits):
            return _("That kit is not turned on.")
        if self.needs_unit and not actor.key:
            return _("That unit has left the scene.")
        if self.referee and not actor.referees:
            return _("This is for the GM to do.")
        if self.needs_unit and not actor.controls:
            return _("You can act only for your own characters.")
        if (
            (self.kit, self.place) == ("concealment", "play")
            and "combat" in kits
            and actor.unit.status.destroyed
        ):
            return refusal_words(Refusal("destroyed", unit=actor.key), actor.table.units)
        return ""

    def is_for(self, actor: Actor) -> bool:
        return not self.why_not(actor)

    def obstacle(self, actor: Actor) -> str:
        try:
            if self.trial:
                self.trial(actor.bout(), actor.key)
        except Refusal as refusal:
            return refusal_words(refusal, actor.table.units)
        return ""

    def defaults(self, actor: Actor) -> Data:
        return {field.name: field.initial for field in self.form(actor, None)}

    def form(self, actor: Actor, sent: Mapping[str, Any] | None) -> ActionForm:
        return ActionForm(sent, self.fields(actor) if self.fields else {})


class Actions(list[Action]):
    """A module's actions. Calling it makes a decorator that adds one."""

    def __init__(self, kit: Kit | Literal["any"] | None) -> None:
        self.kit = kit

    def __call__(self, name: str, label: StrOrPromise, **options: Any) -> Callable[[Perform], Perform]:
        def add(perform: Perform) -> Perform:
            options.setdefault("kit", self.kit)
            self.append(Action(name, label, perform, **options))
            return perform

        return add

    def fight(self, name: str, label: StrOrPromise, rule: Callable[..., object], **options: Any) -> None:
        """For a rule that takes the bout, the unit and the form's fields by name."""

        def perform(step: Step, actor: Actor, form: ActionForm) -> None:
            with step.bout() as bout:
                rule(bout, actor.key, **form.cleaned_data)

        self(name, label, **options)(perform)
