"""A lesson runs from one planning phase to the next by itself, with its own seeds and Watchers."""

from operations.events.campaigns import CampaignEnded, EverythingRevealed
from operations.events.happening import Happening
from operations.events.phases import Executed, MissionDecided, RoundOpened, UnrestRolled
from operations.features.advisors.autopilot.replacing import replace_orders
from operations.models import Phase
from operations.play.executing import record_mission
from operations.play.opening import run_insurgency
from operations.play.recording import run_records
from operations.play.seeds import predictable_seeds
from operations.state.game import Game
from tribes.models import Role

from .arrangement import ROUNDS, WATCHER_PLANS, seed_of


def react(game: Game, happening: Happening) -> None:
    if not game.campaign.is_lesson:
        return
    match happening:
        case UnrestRolled():
            # The arranged plan takes the place of the one that the autopilot has just been asked for.
            game.campaign.plans_due = [side for side in game.campaign.plans_due if side != Role.GM]
            replace_orders(game, Role.GM, [], WATCHER_PLANS.get(game.number, []))
        case Executed() if game.phase == Phase.MISSION:
            record_mission(game, "roll")
        case Executed() | MissionDecided():
            with predictable_seeds(seed_of(game.number + 1)):
                run_records(game)
        case RoundOpened() if game.number > ROUNDS:
            game.record(CampaignEnded(None))
            game.record(EverythingRevealed())
        case RoundOpened():
            run_insurgency(game)
