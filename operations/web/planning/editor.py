"""An order editor: what there is to choose, and what the present choice comes to."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from insurgency.rules import (
    Habitat,
    Order,
    WatcherOrder,
)
from operations.models import Operation, WatcherOperation
from operations.reading.cards import Card
from operations.state.scene import Scene

from .forms import DraftForm


@dataclass(frozen=True)
class Choice:
    key: str
    name: str
    chosen: bool
    lines: Sequence[str] = ()
    habitat: Habitat | None = None
    description: str = ""
    # Why it is not to be had. One that is chosen stays open all the same, so that no input is lost.
    barred: str = ""
    # The chance of success with this choice, given the others.
    chance: str = ""


class Editor(ABC):
    form_class: ClassVar[type[DraftForm]]
    template: ClassVar[str]
    add_route: ClassVar[str]
    edit_route: ClassVar[str]
    plan_route: ClassVar[str] = "plan"
    # The side, which need not be the viewer's: the GM may take down a spoken plan.
    for_watchers: ClassVar[bool] = False

    def __init__(self, scene: Scene, number: int | None) -> None:
        self.scene = scene
        # None for a new order.
        self.number = number
        self.form = self.form_class({})

    def fill(self, data: Mapping[str, Any]) -> None:
        self.form = self.form_class(data)
        self.form.is_valid()

    def chosen(self, name: str) -> Any:
        return self.form.cleaned_data.get(name, "")

    @property
    def action(self) -> str:
        url = self.scene.viewer.url
        return url(self.add_route) if self.number is None else url(self.edit_route, self.number)

    @property
    def plan_url(self) -> str:
        return self.scene.viewer.url(self.plan_route)

    @property
    def draft(self) -> Operation | WatcherOperation | None:
        return next((draft for draft in self.drafts if draft.number == self.number), None)

    @property
    def complete(self) -> bool:
        return not self.form.errors.keys() & {"type", "habitat", "cells"}

    def saved_already(self) -> bool:
        """Whether the plan holds just what was sent, from its sender, as after a double click."""
        sent = (self.order, self.chosen("note"), self.scene.viewer.seat)
        return self.chosen("round") == self.scene.number and any(
            (draft.order, draft.note, draft.changed_by) == sent and self.number in (None, draft.number)
            for draft in self.drafts
        )

    @property
    @abstractmethod
    def drafts(self) -> Sequence[Operation | WatcherOperation]: ...

    @property
    @abstractmethod
    def order(self) -> Order | WatcherOrder: ...

    @abstractmethod
    def save(self) -> None: ...

    @abstractmethod
    def card_for(self, order: Any, note: str = "") -> Card:
        """An order of this side, as it would stand beside the rest of the plan."""

    @cached_property
    def card(self) -> Card | None:
        return self.card_for(self.order) if self.complete else None

    def _habitat(self, key: str, lines: list[str], barred: str = "", chance: str = "") -> Choice:
        names = self.scene.names
        chosen = key == self.chosen("habitat")
        return Choice(key, names.tribe(key), chosen, lines, names.habitats[key], barred=barred, chance=chance)
