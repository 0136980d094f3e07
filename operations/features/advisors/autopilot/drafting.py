"""Writes the automatic players' orders into the drafts. What a person has ordered always stays."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from insurgency.celery import app, nudge
from insurgency.rules import Order, SeededDice, WatcherOrder
from operations.events.phases import SeedsKept
from operations.features.advisors.warroom.past import past_of
from operations.models import Operation, WatcherOperation
from operations.play.planning import seal_if_ready
from operations.play.requests import AUTOPILOT_TASK, nudge_waiting
from operations.play.reviewing import drafts_of, review_orders
from operations.state.game import Game, play
from tribes.models import Campaign, Role

from .players import resistance_plan, watcher_plan
from .replacing import replace_orders


class _Brief(NamedTuple):
    """A brief holds every input of a search, so comparing two shows whether a plan is out of date."""

    search: Callable[..., Sequence[Order | WatcherOrder]]
    arguments: dict[str, object]
    # Choices follow from a secret seed, so planning again in the same position changes nothing.
    seed: str

    def think(self) -> Sequence[Order | WatcherOrder]:
        chance = Random(bytes(face - 1 for face in SeededDice(self.seed).roll("autopilot", 16, 256)))
        return self.search(chance=chance, **self.arguments)


def ask_for_plans(game: Game, sides: Sequence[Role] = (Role.PLAYER, Role.GM)) -> None:
    """Have a worker bring the plan of each side that is on autopilot up to date with the position."""
    if due := {side.value for side in sides if _plans_for(game, side)}:
        game.campaign.plans_due = sorted(due.union(game.campaign.plans_due))
        nudge_autopilot(game.campaign.pk)


def nudge_autopilot(campaign_id: int) -> None:
    nudge(app.tasks[AUTOPILOT_TASK], campaign_id)


def make_plans(campaign_id: int) -> None:
    """Search outside the lock, and write a plan only if nothing that it depends on has moved."""
    due = Campaign.objects.filter(pk=campaign_id, clock_held=False).values_list("plans_due", flat=True)
    for side in map(Role, due.first() or ()):
        with play(campaign_id) as game:
            brief = _brief(game, side)
        plan = brief.think() if brief else []
        with play(campaign_id) as game:
            if side not in game.campaign.plans_due:
                continue
            if _brief(game, side) != brief:
                nudge_autopilot(campaign_id)
                continue
            game.campaign.plans_due.remove(side)
            own = _own_drafts(game, side)
            if brief and {draft.order for draft in own} != set(plan):
                replace_orders(game, side, [draft.number for draft in own], plan)
            if not game.campaign.plans_due:
                nudge_waiting(game)
                seal_if_ready(game)


def _plans_for(game: Game, side: Role) -> bool:
    return game.in_planning and game.campaign.on_autopilot(side)


def _own_drafts(game: Game, side: Role) -> list[Operation] | list[WatcherOperation]:
    """Return the drafts that no person has given, taken from a suggestion or revealed."""
    if side == Role.PLAYER:
        return list(game.round.operations.filter(changed_by=None))
    unclaimed = game.round.watcher_operations.filter(changed_by=None)
    return list(unclaimed.exclude(habitat__in=game.revealed_habitats))


def _brief(game: Game, side: Role) -> _Brief | None:
    if not _plans_for(game, side) or (side == Role.GM and game.is_locked):
        return None
    seeds, own = game.earlier(SeedsKept), set(_own_drafts(game, side))
    given = [draft for draft in drafts_of(game, side) if draft not in own]
    review = review_orders(game, side, [draft.written for draft in given])
    legal = [draft.order for draft, refusal in zip(given, review, strict=True) if not refusal]
    known: dict[str, object] = {"position": game.position, "past": past_of(game), "given": legal}
    if side == Role.PLAYER:
        return _Brief(resistance_plan, known | {"rules": game.rules}, seeds.public)
    closed = game.revealed_habitats.union(draft.habitat for draft in given)
    secrets = {"ruleset": game.ruleset, "capacity": game.capacity, "closed": closed}
    return _Brief(watcher_plan, known | secrets, seeds.capacity)
