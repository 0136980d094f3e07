from collections import Counter
from dataclasses import dataclass

from django.db.models import OuterRef, Subquery

from tribes.models import Account, Role, Seat
from tribes.viewers import Viewer

from ..models import Phase, Round


@dataclass(frozen=True)
class CampaignCard:
    seat: Seat
    phase: Phase
    # Whether another of their campaigns has the same name.
    has_namesake: bool

    @property
    def your_move(self) -> bool:
        seat = self.seat
        if seat.campaign.ended or seat.role == Role.SPECTATOR:
            return False
        if seat.campaign.clock_held:
            return Viewer.seated(seat).manages
        if self.phase == Phase.PLANNING:
            return not (seat.ready or seat.campaign.on_autopilot(seat.role))
        return self.phase == Phase.INSURGENCY or seat.role == Role.GM or seat.organiser


def campaign_cards(account: Account) -> list[CampaignCard]:
    present = Round.objects.filter(campaign=OuterRef("campaign"), number=OuterRef("campaign__round_number"))
    seats = (
        account.seats.filter(left_at=None, campaign__deleted_at=None)
        .select_related("campaign")
        .annotate(phase=Subquery(present.values("phase")))
        .order_by("campaign__ended", "-campaign_id")
    )
    names = Counter(seat.campaign.name for seat in seats)
    return [CampaignCard(seat, Phase(seat.phase), names[seat.campaign.name] > 1) for seat in seats]
