"""One round on the map, and its place among the others."""

from dataclasses import dataclass

from django.db.models import Min
from django.utils.translation import gettext as _

from insurgency.rules import Position
from operations.events import phases as h
from operations.reading.report import RoundReport
from operations.state.scene import Scene
from tribes.names import local
from tribes.valley import Arrow


@dataclass(frozen=True)
class Reel:
    first: int
    number: int
    last: int

    @classmethod
    def of(cls, scene: Scene, number: int) -> "Reel":
        return cls(scene.campaign.rounds.aggregate(first=Min("number"))["first"], number, scene.number)

    @property
    def previous(self) -> int | None:
        return self.number - 1 if self.number > self.first else None

    @property
    def next(self) -> int | None:
        return self.number + 1 if self.number < self.last else None


@dataclass(frozen=True)
class Still:
    position: Position
    arrows: list[Arrow]


def still_of(scene: Scene, sheet: RoundReport) -> Still:
    """The GM too gets only the Watchers that were seen, since a replay is what a table watches together."""
    kept, sealed = sheet.latest(h.RecordsKept), sheet.latest(h.WatchersSealed)
    if scene.campaign.revealed and sealed:
        watchers = {habitat: local(title) for habitat, title in sealed.titles.items()}
    else:
        watchers = {
            card.habitat: local(card.name) if card.name else _("Unseen work") for card in sheet.watchers
        }
    arrows = [
        Arrow(None, habitat, title, side="watchers")
        for habitat, title in watchers.items()
        if habitat in sheet.names.rules.valley
    ]
    return Still(kept.after if kept else scene.position, sheet.arrows + arrows)
