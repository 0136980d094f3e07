"""The execution phase, and the played mission that ends it."""

from django.utils.translation import gettext as _

from insurgency.rules import Dice, Execution, Refusal, Verdict, decide_mission, dice_due, execute
from tribes.errors import Refused
from tribes.models import RealDice, Seat

from ..game import Game, play
from ..log.happening import H
from ..models import Phase
from ..refusals import explain
from .happenings import Executed, MissionDecided, PlansSealed, WatchersSealed
from .seeds import TypedFaces, round_dice


def earlier(game: Game, kind: type[H]) -> H:
    """What an earlier phase of this round must have recorded."""
    happening = game.this_round(kind)
    if happening is None:
        raise LookupError(f"Round {game.round.number} has no {kind.kind} event.")
    return happening


def execute_sealed(game: Game, dice: Dice) -> Execution:
    sealed = earlier(game, PlansSealed)
    return execute(game.ruleset, sealed.position, sealed.orders, earlier(game, WatchersSealed).orders, dice)


def run_execution(game: Game, faces: TypedFaces | None = None) -> None:
    game.record(Executed(execute_sealed(game, round_dice(game, faces)), typed=faces is not None))


def enter_mission(
    seat: Seat, step: int, verdict: Verdict, note: str = "", faces: TypedFaces | None = None
) -> None:
    """Enter how the played mission went. `step` is the campaign's step when the form was shown."""
    with play(seat.campaign_id, seat) as game:
        game.require_running()
        if game.phase != Phase.MISSION or step != game.campaign.step:
            raise Refused(_("No mission is waiting for its outcome. It may have been entered already."))
        if faces is None and game.campaign.real_dice == RealDice.ALL and _needs_dice(game, verdict):
            raise Refused(_("This campaign rolls these dice by hand. Type in their faces."))
        record_mission(game, verdict, note, faces)


def _needs_dice(game: Game, verdict: Verdict) -> bool:
    execution = earlier(game, Executed).execution
    return bool(dice_due(lambda dice: decide_mission(game.ruleset, execution, verdict, dice), {}))


def record_mission(game: Game, verdict: Verdict, note: str = "", faces: TypedFaces | None = None) -> None:
    try:
        outcome = decide_mission(
            game.ruleset, earlier(game, Executed).execution, verdict, round_dice(game, faces)
        )
    except Refusal as refusal:
        raise Refused(explain(refusal, game.names())) from refusal
    game.record(MissionDecided(verdict, outcome, note, typed=faces is not None))
