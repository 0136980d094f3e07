"""An action joins a form to a kit's rule, and says who may use it and when it is worth offering."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from insurgency.kits import Kit
from insurgency.kits.combat.bout import Bout
from insurgency.kits.combat.budget import Cost, spend
from insurgency.kits.combat.encounter import Encounter
from insurgency.kits.steps import StepRecorder
from insurgency.rules import Refusal, ScriptedDice
from operations.features.missions.forms import ActionForm, Data, Fields
from operations.features.missions.pieces import Unit, UnitSheet
from operations.features.missions.step import Step
from operations.features.missions.table import MissionTable, table_of
from operations.features.missions.words.refusals import refusal_words
from operations.state import policy
from operations.state.situation import Situation
from tribes.models import Role, Seat
from tribes.viewers import Viewer

# An action is offered among a unit's own actions, under its sheet, by the log, or with the scene.
Place = Literal["play", "sheet", "log", "scene"]


@dataclass(frozen=True)
class Actor:
    table: MissionTable
    key: str
    seat: Seat
    seats: list[Seat]
    # `item` names the weapon, system or gear that is being edited.
    item: str = ""

    @classmethod
    def of(cls, now: Situation, seat: Seat, key: str = "", item: str = "") -> "Actor":
        table, seats = table_of(now.events(), now.number), now.seats
        # The seat is looked up again, since its role may have changed since the request came in.
        seat = next((each for each in seats if each.pk == seat.pk), seat)
        return cls(table, key if key in table.units else "", seat, seats, item)

    @cached_property
    def viewer(self) -> Viewer:
        return Viewer.seated(self.seat)

    @property
    def has_gm(self) -> bool:
        return any(seat.role == Role.GM for seat in self.seats)

    @property
    def referees(self) -> bool:
        return policy.may_referee(self.viewer, self.has_gm)

    @property
    def unit(self) -> Unit:
        return self.table.units[self.key]

    @property
    def sheet(self) -> UnitSheet:
        return self.table.sheet(self.key)

    @property
    def controls(self) -> bool:
        if not self.key or self.table.known_sheet(self.key) is None:
            return False
        return policy.may_act_for(self.viewer, self.has_gm, self.unit.owner)

    @property
    def encounter(self) -> Encounter:
        return self.table.stage.encounter

    @cached_property
    def bout(self) -> Bout:
        """This copy of the fight has no dice. It answers questions, and actions are tried `aside` from it."""
        return Bout(self.table.fighters(), self.encounter, StepRecorder(ScriptedDice({})))


# An action may return the key of another unit, which the page then shows.
Perform = Callable[[Step, Actor, ActionForm], str | None]


@dataclass(frozen=True, eq=False)
class KitAction:
    name: str
    label: StrOrPromise
    perform: Perform
    # With "any", the action is offered as soon as any kit is on.
    kit: Kit | Literal["any"] | None
    place: Place = "play"
    referee: bool = False
    fields: Callable[[Actor], Fields] | None = None
    when: Callable[[Actor], object] = lambda actor: True
    # The trial runs on a copy of the fight until it needs a die, so that the page can say why the action
    # would be refused.
    trial: Callable[[Bout, str], object] | None = None
    # The cost is the part of a turn that the action takes. It is tried on the copy too.
    cost: Cost | None = None
    # The preview returns a template and its context, which are shown while the form is filled in.
    preview: Callable[[Actor, Data], tuple[str, Data]] | None = None
    help: StrOrPromise = ""
    # The verb goes on the form's button, where neither "Save" nor the label fits.
    verb: StrOrPromise = ""
    # Urgent offers come first, and rare ones are folded away. A push has a card of its own.
    rank: Literal["urgent", "usual", "rare", "push"] = "usual"
    # An action that only answers a question records nothing.
    records: bool = True

    @property
    def needs_unit(self) -> bool:
        return self.place in ("play", "sheet")

    @property
    def has_form(self) -> bool:
        """An action with no fields still opens a form if it has something to explain or to preview."""
        return bool(self.fields or self.help or self.preview)

    @property
    def is_roller(self) -> bool:
        return self.kit == "pool" and self.preview is not None

    @property
    def button(self) -> StrOrPromise:
        return self.verb or (_("Save") if self.place in ("sheet", "scene") else self.label)

    def why_not(self, actor: Actor) -> str:
        kits = actor.table.stage.kits
        if self.kit and not (kits if self.kit == "any" else self.kit in kits):
            return _("That kit is not turned on.")
        if self.needs_unit and not actor.key:
            return _("That unit has left the scene.")
        if self.referee and not actor.referees:
            return _("This is for the GM to do.") if actor.has_gm else _("This is for the organiser to do.")
        if self.needs_unit and not actor.controls:
            return _("You can act only for your own characters.")
        if self.place == "play" and self.kit != "combat" and actor.table.is_wreck(actor.key):
            return refusal_words(Refusal("destroyed", unit=actor.key), actor.table.units)
        return ""

    def is_offered(self, actor: Actor) -> bool:
        return not self.why_not(actor) and bool(self.when(actor))

    def obstacle(self, actor: Actor) -> str:
        try:
            if self.cost:
                spend(actor.bout.aside(), actor.key, self.cost, self.name)
            if self.trial:
                self.trial(actor.bout.aside(), actor.key)
        except Refusal as refusal:
            return "" if refusal.code == "wrong-dice" else refusal_words(refusal, actor.table.units)
        return ""

    def defaults(self, actor: Actor) -> Data:
        return {field.name: field.initial for field in self.form(actor, None)}

    def form(self, actor: Actor, sent: Mapping[str, Any] | None) -> ActionForm:
        return ActionForm(sent, self.fields(actor) if self.fields else {})


class Actions(list[KitAction]):
    """Calling this list makes a decorator that adds an action to it."""

    def __init__(self, kit: Kit | Literal["any"] | None) -> None:
        self.kit = kit

    def __call__(self, name: str, label: StrOrPromise, **options: Any) -> Callable[[Perform], Perform]:
        def add(perform: Perform) -> Perform:
            options.setdefault("kit", self.kit)
            self.append(KitAction(name, label, perform, **options))
            return perform

        return add

    def fight(self, name: str, label: StrOrPromise, rule: Callable[..., object], **options: Any) -> None:
        """Add an action whose rule takes the bout, the unit and the form's fields by name.

        With no fields, the rule is its own trial.
        """

        def perform(step: Step, actor: Actor, form: ActionForm) -> None:
            with step.bout() as bout:
                rule(bout, actor.key, **form.cleaned_data)

        options.setdefault("trial", None if "fields" in options else rule)
        self(name, label, **options)(perform)
