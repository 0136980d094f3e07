"""Taking a player's seat from the campaign's Discord channel."""

from django.utils.translation import gettext as _

from operations.play.handover import has_been_gm
from operations.play.invitations import MAX_SEATS, REASONS, Obstacle, seat_account
from operations.play.keys import Kind, link_discord_user
from operations.state.game import play
from tribes.accounts.guests import new_guest
from tribes.errors import Refused
from tribes.models import Role, Seat, SeatKey

from .reading import has_open_seats, linked_seat


def join_from_channel(campaign_id: int, user_id: str, name: str) -> Seat:
    """Seat a Discord user as a new guest. One who has a seat here already keeps it."""
    with play(campaign_id, name) as game:
        if seat := linked_seat(user_id, game.campaign):
            return seat
        if not has_open_seats(game.campaign):
            raise Refused("seats-closed", _("Seats cannot be taken here. Ask for an invitation."))
        keys = SeatKey.objects.filter(kind=Kind.DISCORD, secret=user_id, seat__campaign=campaign_id)
        earlier = list(keys.select_related("seat", "holder"))
        if any(key.role == Role.GM or has_been_gm(game.campaign, key.holder, [key.seat]) for key in earlier):
            raise Refused(Obstacle.WAS_GM, REASONS[Obstacle.WAS_GM])
        if earlier:
            raise Refused(
                "had-a-seat", _("You have had a seat here. Ask for an invitation or a link to your seat.")
            )
        if len(game.seats) >= MAX_SEATS:
            raise Refused(Obstacle.FULL, REASONS[Obstacle.FULL])
        seat = seat_account(game, new_guest(name), Role.PLAYER)
        link_discord_user(seat, user_id, name)
        return seat
