"""The execution phase, and the played mission that ends it."""

from insurgency.rules import Refusal, Verdict, decide_mission, dice_due, execute
from operations.events.phases import Executed, MissionDecided, PlansSealed, WatchersSealed
from operations.events.refusals import illegal
from operations.state import policy
from operations.state.game import Game, acting
from tribes.models import Seat

from .seeds import TypedFaces, require_the_chosen_dice, round_dice


def run_execution(game: Game, faces: TypedFaces | None = None) -> None:
    sealed, watchers = game.earlier(PlansSealed), game.earlier(WatchersSealed)
    dice = round_dice(game, faces)
    execution = execute(game.ruleset, sealed.position, sealed.orders, watchers.orders, dice)
    game.record(Executed(execution, typed=faces is not None))


def enter_mission(
    seat: Seat, step: int, verdict: Verdict, note: str = "", faces: TypedFaces | None = None
) -> None:
    """`step` is the campaign's step when the form was shown."""
    with acting(seat, policy.ENTER_MISSION) as game:
        if step != game.campaign.step:
            raise policy.moved_on()
        if faces is not None or (game.rolls_by_hand() and _needs_dice(game, verdict)):
            require_the_chosen_dice(game, faces)
        # Empty faces become None, so that the report does not mark a mission without dice as typed in.
        record_mission(game, verdict, note, faces or None)


def _needs_dice(game: Game, verdict: Verdict) -> bool:
    execution = game.earlier(Executed).execution
    return bool(dice_due(lambda dice: decide_mission(game.ruleset, execution, verdict, dice), {}))


def record_mission(game: Game, verdict: Verdict, note: str = "", faces: TypedFaces | None = None) -> None:
    try:
        outcome = decide_mission(
            game.ruleset, game.earlier(Executed).execution, verdict, round_dice(game, faces)
        )
    except Refusal as refusal:
        raise illegal(refusal, game.names()) from refusal
    game.record(MissionDecided(verdict, outcome, note, typed=faces is not None))
