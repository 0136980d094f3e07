"""What each player did, as far as the public log tells."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from insurgency.rules import PLAYERS_CELL, OperationReport
from operations.events.happening import decode
from operations.events.leaders import MissionChosen
from operations.events.phases import OperationReported
from operations.reading.leaders import Leadership, leaders_of
from operations.state.scene import Scene
from tribes.models import Role

from .annals import Annal


class Feat(NamedTuple):
    annal: Annal
    report: OperationReport

    @property
    def line(self) -> str:
        passage = self.annal.tale and self.annal.tale.of_order(self.report.order.id)
        return passage.text if passage else ""

    @property
    def merit(self) -> tuple[bool, int]:
        """A blow against the Watchers ranks first, and then what the tribe gained."""
        return self.report.hurt_watchers, sum(effect.change for effect in self.report.effects)


@dataclass
class PlayerRecord:
    name: str
    # The cells are all that the player has ever led, and the feats are their operations meanwhile.
    cells: dict[str, None] = field(default_factory=dict)
    feats: list[Feat] = field(default_factory=list)
    missions_proposed: int = 0
    stories: int = 0

    @property
    def successes(self) -> list[Feat]:
        return [feat for feat in self.feats if feat.report.success]

    @property
    def finest(self) -> Feat | None:
        return max(self.successes, key=lambda feat: feat.merit, default=None)


def missions(annals: Sequence[Annal]) -> list[Feat]:
    """List what the players did together, as the players' cell."""
    return [Feat(a, done) for a in annals for done in a.chapter.operations if done.order.is_mission]


def records(scene: Scene, annals: Sequence[Annal]) -> list[PlayerRecord]:
    """Return a record for each player who has done anything of their own, including those who have left."""
    found = {seat.name: PlayerRecord(seat.name) for seat in scene.seats_of(Role.PLAYER)}
    by_number, leadership = {annal.number: annal for annal in annals}, Leadership(scene)

    def of(name: str) -> PlayerRecord:
        return found.setdefault(name, PlayerRecord(name))

    events = scene.events().filter(kind__in=(OperationReported.kind, MissionChosen.kind), undone=False)
    for number, sequence, kind, data in events.values_list("round", "sequence", "kind", "data"):
        match decode(kind, data):
            case MissionChosen(name=name):
                of(name).missions_proposed += 1
            case OperationReported(report=report):
                cells = [cell for cell in report.order.cells if cell != PLAYERS_CELL]
                for name in leadership.names(cells, sequence):
                    of(name).feats.append(Feat(by_number[number], report))
                    of(name).cells |= {c: None for c in cells if leadership.names([c], sequence) == [name]}
    for cell, seat in leaders_of(scene).items():
        of(seat.name).cells[cell] = None
    for story in (story for annal in annals for story in annal.stories if story.author in found):
        of(story.author).stories += 1
    return [each for each in found.values() if each.cells or each.missions_proposed or each.stories]
