"""Ways back into a seat. A link gives no more power than its maker has, and the holder can undo it."""

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from operations.events.admission import SeatTakenBack
from operations.events.campaigns import SeatRegained
from operations.state.game import Game, play
from tribes.accounts.guests import end_link
from tribes.errors import Refused
from tribes.models import Account, Invitation, Seat

from .admitting import hand_back, start_afresh
from .handover import has_been_gm
from .seats import change_holder, leave


def regain(game: Game, link: Invitation, seat: Seat, account: Account, name: str) -> None:
    """Seat whoever has opened a helper's link, and remember whom they have replaced."""
    before, holder = seat.name, seat.account
    if holder:
        if holder.email and holder.wants_mail:
            seat.earlier_mail = holder.email
        end_link(holder)
    change_holder(seat, account, name)
    used = Invitation.objects.filter(pk=link.pk)
    used.update(replaced=holder, revoked_at=timezone.now(), put_away=game.campaign.put_away)
    game.record(SeatRegained(before, name))
    if link.starts_afresh:
        start_afresh(game, name)


def link_that_replaced(account: Account, token: str) -> Invitation | None:
    return account.replacing_links.filter(token=token).first()


def take_back(account: Account, campaign_id: int) -> Seat:
    """Return a seat to a holder who was replaced through a helper's link without being locked out."""
    with play(campaign_id, str(account)) as game:
        present = game.seat_rows().filter(account=account).first()
        link = account.links_to_take_back().filter(campaign=campaign_id).first()
        if link is None and present:
            return present
        held = list(game.campaign.seats.filter(account=account))
        if not (link and link.seat and link.revoked_at) or has_been_gm(game.campaign, account, held):
            raise Refused("no-way-back", _("That seat can no longer be taken back. Ask for an invitation."))
        seat = link.seat
        if present:
            leave(present)
        # Whoever took the seat may have left it since, which must not cost its holder their place.
        seat.left_at = None
        if account.email:
            seat.earlier_mail = ""
        change_holder(seat, account, seat.name if account.guest_name else str(account))
        # Whoever has held the seat since cannot take it back in turn.
        seat.invitations.filter(Q(pk=link.pk) | Q(revoked_at__gte=link.revoked_at)).update(replaced=None)
        game.record(SeatTakenBack(seat.name))
        if game.campaign.put_away != link.put_away:
            hand_back(game, seat, link.put_away, link.revoked_at)
        return seat
