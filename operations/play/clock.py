"""In a pause, and after an import or a restore, nothing moves by itself until a person starts the clock."""

from operations.events.deadlines import ClockStarted
from operations.events.log import standing_pause
from operations.models import Phase
from operations.state.game import Game
from tribes.models import Role


def hold_the_clock(game: Game) -> None:
    """A campaign in which nothing would move by itself has no clock to hold."""
    campaign = game.campaign
    campaign.clock_held = not game.state.ended and any(
        (
            game.phase == Phase.PLANNING and game.round.deadline,
            standing_pause(game.events()),
            campaign.planning_hours,
            campaign.deadline_days,
            campaign.rolls_unrest_itself,
            campaign.keeps_records_itself,
            campaign.on_autopilot(Role.PLAYER),
            campaign.on_autopilot(Role.GM),
            campaign.phase_requests.filter(done_at=None).exists(),
        )
    )


def release_the_clock(game: Game) -> None:
    if game.campaign.clock_held:
        game.campaign.clock_held = False
        game.record(ClockStarted())
