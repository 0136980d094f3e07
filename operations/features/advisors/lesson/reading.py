"""The lesson as its pages show it: the tasks, the remarks, the summary and the way back."""

from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from operations.events.log import every
from operations.events.phases import OperationReported, RecordsKept
from operations.reading.campaigns import CampaignCard, campaign_cards
from operations.reading.telling import Telling
from operations.state.scene import Scene
from tribes.models import Account, Campaign

from .arrangement import ROUNDS
from .remarks import remarks_on
from .tasks import Task, tasks_for


def lesson_of(account: Account) -> Campaign | None:
    return Campaign.objects.filter(is_lesson=True, seats__account=account).first()


def way_back(account: Account, came_from: int | None) -> CampaignCard | None:
    """Find the table that the learner came from, or else one that waits for them, or their only one."""
    cards = campaign_cards(account)
    origin = [card for card in cards if card.campaign.pk == came_from]
    waiting = [card for card in cards if card.keeps_others_waiting]
    return next(iter(origin or waiting), cards[0] if len(cards) == 1 else None)


@dataclass(frozen=True)
class Point:
    """A point of the summary gives a rule, and says what came of it in this lesson."""

    rule: str
    was_seen: bool
    outcome: str


class Lesson:
    rounds = ROUNDS

    def __init__(self, scene: Scene, telling: Telling | None = None) -> None:
        self._scene, self._telling = scene, telling

    @property
    def number(self) -> int:
        return self._telling.report.number if self._telling else min(self._scene.number, ROUNDS)

    @cached_property
    def tasks(self) -> list[Task]:
        return tasks_for(self._scene.number, self._scene.position, self._scene.names)

    @property
    def remarks(self) -> list[str]:
        return remarks_on(self._telling) if self._telling else []

    @property
    def summary(self) -> list[Point]:
        """The summary is empty until the end, which reveals the Watchers' Capacity."""
        scene = self._scene
        if scene.watchers is None:
            return []
        kept = every(scene.events(), RecordsKept)
        reports = [each.report for each in every(scene.events(), OperationReported)]
        recruited = [recruit.cell for each in kept for recruit in each.recruits if recruit.cell]
        lost = [cell for each in kept for cell in each.lost]
        journeys = sum(bool(roll.danger.distance) for report in reports for roll in report.dangers)
        helped = any(report.pool.scouting for report in reports)
        full, left = scene.watchers.rules.full_capacity, scene.watchers.capacity
        return [
            Point(
                _("Recruit first."),
                bool(recruited),
                _("New cells: %(cells)s.") % {"cells": scene.names.cell_list(recruited)}
                if recruited
                else _("You gained no cell this time."),
            ),
            Point(
                _("Journeys are a risk."),
                bool(journeys),
                _("Risky journeys: %(journeys)s. Cells lost: %(lost)s.")
                % {"journeys": journeys, "lost": len(lost)}
                if journeys
                else _("None of your cells took that risk."),
            ),
            Point(
                _("Scout a round ahead."),
                helped,
                _("It gave you %(dice)s more success dice.") % {"dice": scene.rules.scouting_dice}
                if helped
                else _("No order of yours had help from scouting."),
            ),
            Point(
                _("Strike to win."),
                left < full,
                _("The Watchers' Capacity fell from %(full)s to %(left)s. At 0 they are broken.")
                % {"full": full, "left": left}
                if left < full
                else _("The Watchers kept all their Capacity. At 0 they would be broken."),
            ),
        ]
