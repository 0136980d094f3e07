"""The players as a team, for one of them: shares of cells, the vote on the mission, and replaced orders."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from insurgency.rules import PLAYERS_CELL
from operations.models import Move
from operations.models.orders import WrittenOrder
from operations.state import policy
from operations.state.ballot import aim_of, as_they_stand, author_of_the_mission, mission_in, winner_of
from operations.state.scene import Scene
from tribes.models import Role, Seat

from .leaders import leaders_of, own_cells
from .options import idle_cells
from .plans import ShownOrder, open_plan, plan_of


@dataclass(frozen=True)
class ShownProposal:
    # The line shows the mission as it would stand in the plan with no helpers.
    line: ShownOrder
    habitat: str
    backers: list[str]
    is_own_choice: bool
    is_in_the_plan: bool


@dataclass(frozen=True)
class Told:
    cells: list[str]
    words: str


class NewCell(NamedTuple):
    key: str
    name: str
    tribe: str


@dataclass(frozen=True)
class LedCells:
    seat: Seat
    # Each cell is given by its key and its name.
    cells: list[tuple[str, str]]
    may_be_given: bool


class Team:
    """Each part is read when first used, and is empty wherever leaders and votes are not in play."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self._number = scene, scene.viewer.seat.number if scene.viewer.seat else None
        self.is_voting = policy.VOTE(scene.viewer) and scene.has_leaders and scene.in_planning

    @property
    def is_offered(self) -> bool:
        """A campaign from before there were leaders is offered them until it has answered."""
        return self.scene.campaign.wants_leaders is None and policy.SHARE_CELLS.name in self.scene.actions

    @cached_property
    def shares(self) -> list[LedCells]:
        scene, leaders = self.scene, leaders_of(self.scene)
        return [
            LedCells(
                seat,
                [(key, scene.names.cell(key)) for key, leader in leaders.items() if leader == seat],
                policy.LEAD_CELLS.name in scene.actions and (seat == scene.viewer.seat or seat.is_away),
            )
            for seat in (scene.seats_of(Role.PLAYER) if scene.has_leaders else ())
        ]

    @property
    def to_give(self) -> list[tuple[str, str]]:
        return [cell for share in self.shares if share.may_be_given for cell in share.cells]

    @property
    def heirs(self) -> list[Seat]:
        """List who could be given a cell: whoever leads the fewest first, and the viewer last."""
        order = sorted(self.shares, key=lambda share: (share.seat.number == self._number, len(share.cells)))
        return [share.seat for share in order]

    @property
    def is_uneven(self) -> bool:
        sizes = [len(share.cells) for share in self.shares]
        return bool(sizes) and max(sizes) - min(sizes) > 1

    @cached_property
    def own_cells(self) -> list[str]:
        return own_cells(self.scene)

    @property
    def idle(self) -> list[str]:
        if not (self.is_voting and self.own_cells):
            return []
        idle = idle_cells(self.scene, open_plan(self.scene, Role.PLAYER).legal)
        return [key for key in self.own_cells if key in idle]

    @property
    def unnamed(self) -> list[NewCell]:
        names = self.scene.names
        new = [cell for cell in self.scene.living_cells if cell.awaits_name and cell.key in self.own_cells]
        return [NewCell(cell.key, names.cell(cell.key), names.tribe(cell.home)) for cell in new]

    @cached_property
    def proposals(self) -> list[ShownProposal]:
        if not self.is_voting:
            return []
        scene = self.scene
        author = author_of_the_mission(scene.drafts, scene.seats_of(Role.PLAYER))
        mission = mission_in(each.written for each in scene.drafts)
        proposals = as_they_stand(scene.proposals, mission, author)
        names, winner = {seat.number: seat.name for seat in scene.seats}, winner_of(proposals)
        shown = []
        for each in proposals:
            alone = WrittenOrder(each.type, each.habitat, (PLAYERS_CELL,), note=each.note)
            [line] = plan_of(scene, Role.PLAYER, [mission if mission and each is winner else alone]).lines
            backers = [names[number] for number in each.backers if number in names]
            habitat = scene.names.tribe(each.habitat)
            shown.append(ShownProposal(line, habitat, backers, self._number in each.backers, each is winner))
        return shown

    @cached_property
    def replaced(self) -> list[Told]:
        """List the viewer's choices that a teammate has replaced, until the viewer answers."""
        if not (self.is_voting and self._number):
            return []
        theirs = [move for move in self.scene.moves if move.choice_of(self._number)]
        return told_alike(
            self.scene, (move for move in theirs if move.cell in (PLAYERS_CELL, *self.own_cells))
        )


def told_alike(scene: Scene, moves: Iterable[Move]) -> list[Told]:
    """Make one sentence for all cells that one player sent to the same task. The mission comes first."""
    orders = {cell: draft.written for draft in scene.drafts for cell in draft.cells}
    alike: dict[object, list[Move]] = defaultdict(list)
    for move in sorted(moves, key=lambda move: move.cell != PLAYERS_CELL):
        alike[move.by, move.cell == PLAYERS_CELL, aim_of(orders.get(move.cell))].append(move)
    told = []
    for first, *others in alike.values():
        cells = [move.cell for move in (first, *others)]
        told.append(Told(cells, _move_words(scene, first, cells, orders.get(first.cell))))
    return told


def _move_words(scene: Scene, move: Move, cells: list[str], order: WrittenOrder | None) -> str:
    names = scene.names
    author = next((seat.name for seat in scene.seats if seat.number == move.by), _("A former player"))
    about = {"name": author if move.by else _("The advisor"), "cells": names.cell_list(cells)}
    if order is None:
        mission = _("%(name)s took the mission out of the plan.")
        return (
            mission if move.cell == PLAYERS_CELL else _("%(name)s left %(cells)s without an order.")
        ) % about
    sentence = (
        _("%(name)s changed the mission: %(operation)s · %(tribe)s.")
        if move.cell == PLAYERS_CELL
        else _("%(name)s gave %(cells)s an order: %(operation)s · %(tribe)s.")
    )
    return sentence % (
        about | {"operation": names.operation(order.type), "tribe": names.tribe(order.habitat)}
    )
