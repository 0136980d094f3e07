"""Writes the automatic players' orders into the drafts. What a person has ordered always stays."""

from collections.abc import Sequence
from random import Random

from insurgency.celery import app, nudge
from insurgency.rules import (
    Order,
    Position,
    Rules,
    Ruleset,
    SeededDice,
    WatcherOrder,
    review_plan,
    review_watcher_plan,
)
from insurgency.rules.ruleset import Frozen
from insurgency.strategy.past import Past
from operations.events.phases import SeedsKept
from operations.features.advisors.warroom.past import past_of
from operations.models import Operation, WatcherOperation
from operations.play.planning import seal_if_ready
from operations.play.requests import AUTOPILOT_TASK, nudge_waiting
from operations.state.game import Game, play
from tribes.models import Campaign, Role

from .players import resistance_plan, watcher_plan
from .replacing import replace_orders


class _ResistanceBrief(Frozen, frozen=True):
    """A brief holds every input of the search, so comparing two shows whether a plan is out of date."""

    rules: Rules
    position: Position
    past: Past
    seed: str
    given: list[Order]

    def think(self) -> list[Order]:
        review = review_plan(self.rules, self.position, self.given)
        legal = [order for order, refusal in zip(self.given, review, strict=True) if not refusal]
        return resistance_plan(self.rules, self.position, self.past, _random(self.seed), legal)


class _WatcherBrief(Frozen, frozen=True):
    ruleset: Ruleset
    position: Position
    capacity: int
    past: Past
    seed: str
    given: list[WatcherOrder]
    fixed: frozenset[str]

    def think(self) -> list[WatcherOrder]:
        rules, watchers = self.ruleset.rules, self.ruleset.watchers
        review = review_watcher_plan(rules, watchers, self.position, self.capacity, self.given, self.fixed)
        legal = [order for order, refusal in zip(self.given, review, strict=True) if not refusal]
        taken = self.fixed | {order.habitat for order in self.given}
        chance = _random(self.seed)
        return watcher_plan(self.ruleset, self.position, self.capacity, self.past, chance, legal, taken)


def _random(seed: str) -> Random:
    """Choices follow from a secret seed, so planning again in the same position changes nothing."""
    return Random(bytes(face - 1 for face in SeededDice(seed).roll("autopilot", 16, 256)))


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


def _brief(game: Game, side: Role) -> _ResistanceBrief | _WatcherBrief | None:
    if not _plans_for(game, side) or (side == Role.GM and game.is_locked):
        return None
    seeds, own = game.earlier(SeedsKept), [draft.pk for draft in _own_drafts(game, side)]
    if side == Role.PLAYER:
        orders = [draft.order for draft in game.round.operations.exclude(pk__in=own)]
        return _ResistanceBrief(game.rules, game.position, past_of(game), seeds.public, orders)
    given = [draft.order for draft in game.round.watcher_operations.exclude(pk__in=own)]
    return _WatcherBrief(
        game.ruleset,
        game.position,
        game.capacity,
        past_of(game),
        seeds.capacity,
        given,
        game.revealed_habitats,
    )
