from operations.events.campaigns import CampaignEnded, EverythingRevealed
from operations.events.endings import Result
from operations.events.happening import Happening
from operations.events.log import latest
from operations.events.phases import Executed, GameSeedKept
from operations.models import Phase
from operations.play.executing import record_mission
from operations.state.game import Game

from .happenings import SeedShown, SoloScored
from .reading.games import solo_of
from .scoring import deeds_of, points_for


def react(game: Game, happening: Happening) -> None:
    match happening:
        case Executed() if game.phase == Phase.MISSION and not game.had_gm:
            if (solo := solo_of(game)) and not solo.plays_missions_out:
                record_mission(game, "roll")
        # A game that is given up undecided keeps its secrets, so that it can be resumed.
        case CampaignEnded() if (happening.ending or not game.capacity) and (solo := solo_of(game)):
            if not solo.unscored:
                finish, rounds = Result(happening.ending).finish, game.course.rounds_played
                deeds = deeds_of(game.ruleset, finish, game.position, game.capacity, rounds)
                scenario, points = solo.started.scenario, points_for(deeds)
                game.record(SoloScored(scenario, deeds, points, solo.assisted, solo.seed_was_known))
            game.record(EverythingRevealed())
        case EverythingRevealed() if (solo := solo_of(game)) and not solo.code:
            if kept := latest(game.events(), GameSeedKept):
                game.record(SeedShown(kept.code))
