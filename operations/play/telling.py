"""Who has watched a round's result, and the beat of it that the table screen shows."""

from operations.events.campaigns import CampaignEnded
from operations.events.corrections import Undone
from operations.events.happening import Happening
from operations.events.phases import PlansSealed, RecordsKept, UnrestRolled
from operations.state import policy
from operations.state.game import Game, acting
from tribes.models import Role, Seat
from tribes.viewers import Audience


def tell(seat: Seat, round_number: int, beat: int) -> None:
    """The table screen follows the telling of the last report, and of no other."""
    with acting(seat, policy.TELL_REPORT) as game:
        if round_number == game.number - 1:
            _show(game, beat)


def mark_watched(seat: Seat, round_number: int) -> None:
    with acting(seat, policy.WATCH_REPORT) as game:
        watched = min(round_number, game.number - 1)
        game.seat_rows().filter(pk=seat.pk, watched_round__lt=watched).update(watched_round=watched)
        if seat.manages and watched == game.number - 1:
            _show(game, None)


def react(game: Game, happening: Happening) -> None:
    if isinstance(happening, RecordsKept):
        # The table screen stays on the opening beat until the GM begins the telling.
        _show(game, 0 if game.had_gm else None)
    elif isinstance(happening, Undone):
        game.campaign.seats.filter(watched_round__gte=game.number).update(watched_round=game.number - 1)
        untold = game.seat_rows().filter(role=Role.GM, watched_round__lt=game.number - 1).exists()
        _show(game, 0 if untold and game.campaign.told_beat is not None else None)
    elif isinstance(happening, PlansSealed | CampaignEnded):
        _show(game, None)
    elif isinstance(happening, UnrestRolled) and game.campaign.told_beat == 0:
        # A GM who rolls unrest has chosen to skip the telling. No player or clock can choose that for them.
        roller = game.events().filter(kind=happening.kind).values_list("actor", flat=True).last()
        if any(gm.name == roller for gm in game.seats_of(Role.GM)):
            _show(game, None)


def _show(game: Game, beat: int | None) -> None:
    if beat != game.campaign.told_beat:
        game.campaign.told_beat = beat
        game.touch(Audience.ALL)
