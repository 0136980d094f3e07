"""The players' mission is proposed and voted on. The winning proposal is always in the plan."""

from contextlib import suppress

from msgspec.structs import replace

from insurgency.rules import PLAYERS_CELL
from operations.events.campaigns import SeatChanged
from operations.events.happening import Happening
from operations.events.leaders import MissionChosen
from operations.events.phases import PlansSealed
from operations.models import Proposal
from operations.models.orders import WrittenOrder
from operations.state import policy
from operations.state.ballot import aim_of, as_they_stand, author_of_the_mission, back, mission_in, winner_of
from operations.state.game import Game, acting
from tribes.errors import Refused
from tribes.models import Role, Seat

from .moves import save_proposals, take_answers
from .planning import Changed, PlanChange, change_plan
from .reviewing import orders_of, require_legal


def vote(seat: Seat, round_number: int, mission: WrittenOrder | None) -> None:
    """Back this operation in this habitat, and propose it if nobody has. None withdraws the vote."""
    with acting(seat, policy.VOTE, round_number) as game:
        _settle(game, seat, _cast(game, seat, mission))


def change_or_propose(seat: Seat, round_number: int, side: Role, change: PlanChange) -> Changed:
    """Apply a change from the play screen. If the mission is voted on, an order for it is a proposal."""
    old, new = mission_in(change.remove), mission_in(change.add)
    if side == Role.GM or aim_of(old) == aim_of(new):
        return change_plan(seat, round_number, side, change)
    with acting(seat, policy.ORDER_CELLS, round_number) as game:
        if not game.has_leaders:
            return change_plan(seat, round_number, side, change)
        present = mission_in(orders_of(game, Role.PLAYER))
        if new and old and new.note == old.note and _author_of_the_mission(game) != seat.number:
            # The note was written for the teammate's mission, so the new proposal does not take it over.
            noted, new = new, replace(new, note="")
            add, stand = (
                tuple(new if o == noted else o for o in each) for each in (change.add, change.stand)
            )
            change = replace(change, add=add, stand=stand)
        winner = _cast(game, seat, new)
        if aim_of(winner) == aim_of(new) != aim_of(present):
            # The winner replaces the plan's present mission, which a teammate's vote may have changed.
            going = (*filter(None, [present]), *(order for order in change.remove if order != old))
            coming = sorted(change.add, key=lambda order: order != new)
            return change_plan(seat, round_number, side, replace(change, add=tuple(coming), remove=going))
        _settle(game, seat, winner)
        return change_plan(seat, round_number, side, _apart_from(change, old, new))


def _apart_from(change: PlanChange, *missions: WrittenOrder | None) -> PlanChange:
    """Return the rest of a change whose mission is only a proposal, leaving that mission's cells alone."""
    crew = {cell for mission in missions if mission for cell in mission.cells}
    add, remove = (
        tuple(o for o in orders if crew.isdisjoint(o.cells)) for orders in (change.add, change.remove)
    )
    if any(mission and mission.disinformation for mission in missions):
        # A proposal does not use the Disinformation bonus, so the order that has the bonus now keeps it.
        yielding = {order.cells for order in remove if order.disinformation} & {order.cells for order in add}
        add, remove = (tuple(o for o in orders if o.cells not in yielding) for orders in (add, remove))
    stand = tuple(order for order in change.stand if order in add)
    halt = tuple(order for order in change.halt if crew.isdisjoint(order.cells))
    return replace(change, add=add, remove=remove, stand=stand, halt=halt)


def _author_of_the_mission(game: Game) -> int:
    return author_of_the_mission(game.round.operations.all(), game.seats_of(Role.PLAYER))


def _cast(game: Game, seat: Seat, mission: WrittenOrder | None) -> Proposal | None:
    orders = orders_of(game, Role.PLAYER)
    present = mission_in(orders)
    if mission:
        rest = [order for order in orders if order != present and set(mission.cells).isdisjoint(order.cells)]
        require_legal(game, Role.PLAYER, rest, [WrittenOrder(mission.type, mission.habitat, (PLAYERS_CELL,))])
    proposals = as_they_stand(game.round.proposals.all(), present, _author_of_the_mission(game))
    if present and (leading := winner_of(proposals)):
        # The note may have been written in the plan, and is to come back if the mission does.
        leading.note = present.note
    back(proposals, seat.number, mission)
    # A proposal without backers stays only while its author has yet to vote again.
    dropped = [each for each in proposals if not each.backers and _is_given_up(each, proposals, seat)]
    game.round.proposals.filter(pk__in=[each.pk for each in dropped if each.pk]).delete()
    save_proposals(game, [each for each in proposals if all(each is not gone for gone in dropped)])
    take_answers(game, seat, [PLAYERS_CELL])
    return winner_of(proposals)


def _is_given_up(proposal: Proposal, proposals: list[Proposal], voter: Seat) -> bool:
    return proposal.by == voter.number or any(proposal.by in other.backers for other in proposals)


def _settle(game: Game, seat: Seat, winner: Proposal | None) -> None:
    """Put the winner into the plan. The cells that were to help with the mission go along."""
    present = mission_in(orders_of(game, Role.PLAYER))
    if aim_of(winner) == aim_of(present):
        return
    add = []
    if winner:
        crew = tuple(c for c in (present.cells if present else [PLAYERS_CELL]) if c in game.position.cells)
        bonus = bool(present and present.disinformation)
        add = [WrittenOrder(winner.type, winner.habitat, crew, bonus, note=winner.note)]
    change_plan(seat, game.number, Role.PLAYER, PlanChange(tuple(add), (present,) if present else ()))


def react(game: Game, happening: Happening) -> None:
    if not game.campaign.wants_leaders:
        return
    if isinstance(happening, PlansSealed):
        _tell_whose_mission_it_is(game, happening)
    elif isinstance(happening, SeatChanged) and happening.change != "joined" and game.planning_is_open:
        _count_without_the_departed(game)


def _tell_whose_mission_it_is(game: Game, sealed: PlansSealed) -> None:
    proposals = list(game.round.proposals.all())
    winner = winner_of(proposals)
    mission = mission_in(map(WrittenOrder.of, sealed.orders))
    if winner and aim_of(winner) == aim_of(mission) and game.has_leaders and not game.is_shown:
        others = {backer for proposal in proposals for backer in proposal.backers} - {winner.by}
        voters = tuple(seat.name for seat in game.seats_of(Role.PLAYER) if seat.number in others)
        for seat in game.seat_rows().filter(number=winner.by):
            game.record(MissionChosen(seat.name, winner.type, winner.habitat, voters))


def _count_without_the_departed(game: Game) -> None:
    """If nobody else has voted, the mission stays in the plan, like the other orders of whoever has left."""
    players = {seat.number: seat for seat in game.seats_of(Role.PLAYER)}
    proposals = list(game.round.proposals.all())
    if all(backer in players for proposal in proposals for backer in proposal.backers):
        return
    for proposal in proposals:
        proposal.backers = [backer for backer in proposal.backers if backer in players]
    save_proposals(game, proposals)
    if winner := winner_of(proposals):
        # A correction may have made the runner-up illegal.
        with suppress(Refused):
            _settle(game, players[winner.backers[0]], winner)
