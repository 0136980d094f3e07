"""Writing the automatic players' orders into the drafts. What a person has ordered always stays."""

from collections.abc import Sequence
from random import Random

from insurgency.rules import Order, SeededDice, WatcherOrder, review_plan, review_watcher_plan
from tribes.models import Role

from ..game import Game
from ..models import Operation, Phase, WatcherOperation
from ..models.orders import make_order
from ..phases.executing import earlier
from ..phases.happenings import SeedsKept
from ..planning.replacing import replace_orders
from ..planning.services import seal_if_ready
from ..reveals.fixing import fixed_habitats
from ..tabletop.lock import is_locked
from .players import resistance_plan, watcher_plan


def fly(game: Game, sides: Sequence[Role] = (Role.PLAYER, Role.GM)) -> None:
    """Bring the plan of each side that is on autopilot up to date with the position."""
    if game.phase != Phase.PLANNING or game.standing.ended:
        return
    resistance, watchers = (
        role in sides and game.campaign.on_autopilot(role) for role in (Role.PLAYER, Role.GM)
    )
    if resistance:
        _plan_resistance(game)
    if watchers and not is_locked(game):
        _plan_watchers(game)
    if resistance or watchers:
        seal_if_ready(game)


def _whim(seed: str) -> Random:
    """From a seed that is still secret. Planning again in the same position so changes nothing."""
    return Random(bytes(face - 1 for face in SeededDice(seed).roll("autopilot", 16, 256)))


def _is_given(draft: Operation | WatcherOperation) -> bool:
    return draft.pinned or draft.changed_by_id is not None


def _plan_resistance(game: Game) -> None:
    drafts = list(game.round.operations.all())
    given = [draft.order for draft in drafts if _is_given(draft)]
    review = review_plan(game.rules, game.position, given)
    legal = [order for order, refusal in zip(given, review, strict=True) if not refusal]
    plan = resistance_plan(game.rules, game.position, _whim(earlier(game, SeedsKept).public), legal)
    wanted = [make_order(o.type, o.habitat, o.cells, o.disinformation, o.scouting) for o in plan]
    _redraft(game, Role.PLAYER, [draft for draft in drafts if not _is_given(draft)], wanted)


def _plan_watchers(game: Game) -> None:
    drafts, fixed = list(game.round.watcher_operations.all()), fixed_habitats(game)
    own = [draft for draft in drafts if not (_is_given(draft) or draft.habitat in fixed)]
    given = [draft.order for draft in drafts if draft not in own]
    review = review_watcher_plan(
        game.rules, game.ruleset.watchers, game.position, game.capacity, given, fixed
    )
    legal = [order for order, refusal in zip(given, review, strict=True) if not refusal]
    whim = _whim(earlier(game, SeedsKept).capacity)
    plan = watcher_plan(game.ruleset, game.position, game.capacity, whim, legal)
    taken = fixed | {order.habitat for order in given}
    wanted = [order for order in plan if order.habitat not in taken]
    _redraft(game, Role.GM, own, wanted)


def _redraft(
    game: Game,
    side: Role,
    own: Sequence[Operation | WatcherOperation],
    wanted: Sequence[Order | WatcherOrder],
) -> None:
    if {draft.order for draft in own} != set(wanted):
        replace_orders(game, side, [draft.number for draft in own], wanted)
