"""What follows from a change to a plan: whose marks it clears, and who is told that they were overruled."""

from collections.abc import Iterable, Sequence

import msgspec
from django.utils import timezone
from msgspec.structs import replace

from insurgency.rules import PLAYERS_CELL
from operations.events.leaders import PartReopened
from operations.models import Move, Proposal
from operations.models.orders import WrittenOrder
from operations.models.team import Overruled
from operations.state.ballot import aim_of, as_they_stand, mission_in, winner_of
from operations.state.game import Game
from tribes.models import Role, Seat
from tribes.viewers import Audience

Orders = Sequence[WrittenOrder]


def follow_change(
    game: Game, side: Role, by: Seat | None, before: Orders, after: Orders, standing: Orders = ()
) -> None:
    """`by` is None for the advisor, and `standing` lists the orders that were standing ones before.

    A change to nothing but notes concerns nobody.
    """
    differing = {replace(order, note="") for order in before} ^ {replace(order, note="") for order in after}
    if not differing:
        return
    if side == Role.GM or not game.is_a_team:
        clear_marks(game, side)
        return
    old, new = _by_cell(before), _by_cell(after)
    touched = {cell for order in differing for cell in order.cells}
    # Orders that were only joined or split change no cell's task, and concern all their cells.
    moved = {cell for cell in touched if _task(old.get(cell)) != _task(new.get(cell))} or touched
    leaders = _leaders(game)
    repeating = _by_cell(standing)
    choices = {
        cell: [Overruled(leaders[cell], old.get(cell), cell in repeating)]
        for cell in moved
        if cell in leaders
    }
    if by and leaders and PLAYERS_CELL in moved:
        choices[PLAYERS_CELL] = _let_the_mission_stand(game, by, mission_in(after))
    told = _note_moves(game, by, {cell: new.get(cell) for cell in moved}, choices if by else {})
    # A cell without a leader, as the players' own is, concerns everyone.
    concerned = {leaders[cell] for cell in moved} if moved <= leaders.keys() else None
    told |= clear_marks(game, side, concerned)
    if by and leaders and (others := told - {by.number}):
        game.record(PartReopened(tuple(sorted(others))))


def clear_marks(game: Game, side: Role, numbers: Iterable[int] | None = None) -> set[int]:
    """Take back the Ready of these seats, or of the whole side. Return the seats that were ready."""
    marked = game.seat_rows().filter(role=side, ready=True)
    marked = marked if numbers is None else marked.filter(number__in=numbers)
    if cleared := set(marked.values_list("number", flat=True)):
        marked.update(ready=False)
        game.touch(Audience.ALL)
    return cleared


def has_missed_a_change(game: Game, seat: Seat, seen: int) -> bool:
    """Say whether a teammate has changed this player's part of the plan since revision `seen`."""
    leaders = _leaders(game)
    later = game.round.moves.filter(revision__gt=seen).exclude(by=seat.number).values_list("cell", flat=True)
    return any(leaders.get(cell, seat.number) == seat.number for cell in later)


def take_answers(game: Game, seat: Seat, cells: Iterable[str] | None = None) -> dict[str, Overruled]:
    """Mark this player's overruled choices as answered, and return them by cell."""
    answered = {}
    for move in game.round.moves.all() if cells is None else game.round.moves.filter(cell__in=cells):
        if own := move.choice_of(seat.number):
            answered[move.cell] = own
            move.overruled = [each for each in move.overruled if each["seat"] != seat.number]
            move.save(update_fields=["overruled"])
            game.touch(Audience.PLAYERS)
    return answered


def save_proposals(game: Game, proposals: Iterable[Proposal]) -> None:
    for proposal in proposals:
        proposal.round = game.round
        proposal.save()
    game.touch(Audience.PLAYERS)


def _leaders(game: Game) -> dict[str, int]:
    if not game.has_leaders:
        return {}
    led = game.campaign.cells.filter(lost_in=None).values_list("key", "leader")
    return {key: leader for key, leader in led if leader}


def _by_cell(orders: Orders) -> dict[str, WrittenOrder]:
    return {cell: order for order in orders for cell in order.cells}


def _task(order: WrittenOrder | None) -> WrittenOrder | None:
    return order and replace(order, cells=(), note="")


def _let_the_mission_stand(game: Game, by: Seat, mission: WrittenOrder | None) -> list[Overruled]:
    """Accept a mission that was given without a vote, and return the votes that it sets aside."""
    stored = list(game.round.proposals.all())
    if aim_of(winner_of(stored)) == aim_of(mission):
        return []
    votes = [
        Overruled(backer, WrittenOrder(proposal.type, proposal.habitat, (PLAYERS_CELL,)))
        for proposal in stored
        for backer in proposal.backers
    ]
    proposals = as_they_stand(stored, mission, by.number)
    for proposal in proposals:
        if aim_of(proposal) == aim_of(mission):
            # Votes for this same mission are kept.
            proposal.backers += [
                v.seat for v in votes if aim_of(v.order) == aim_of(mission) and v.seat != by.number
            ]
    save_proposals(game, proposals)
    return [vote for vote in votes if aim_of(vote.order) != aim_of(mission)]


def _note_moves(
    game: Game, by: Seat | None, moved: dict[str, WrittenOrder | None], choices: dict[str, list[Overruled]]
) -> set[int]:
    """Store the moves, and return the seats that are overruled now and had nothing to answer before."""
    earlier = {move.cell: move.choices for move in game.round.moves.all()}
    author, revision, now = by.number if by else None, game.round.plan_revision, timezone.now()
    moves = []
    for cell, order in moved.items():
        # A player's own choice is the one from before the first of several changes by others.
        own = {each.seat: each for each in (*choices.get(cell, ()), *earlier.get(cell, ()))}
        overruled = [
            each for each in own.values() if each.seat != author and _task(each.order) != _task(order)
        ]
        moves.append(Move(round=game.round, cell=cell, revision=revision, by=author, at=now))
        moves[-1].overruled = msgspec.to_builtins(overruled)
    Move.objects.bulk_create(
        moves,
        update_conflicts=True,
        unique_fields=["round", "cell"],
        update_fields=["revision", "by", "at", "overruled"],
    )
    aware = {each.seat for waiting in earlier.values() for each in waiting}
    return {each.seat for move in moves for each in move.choices} - aware
