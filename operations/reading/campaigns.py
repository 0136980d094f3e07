"""An account's campaigns as the home page lists them, with what each needs and by when."""

from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta

from django.db.models import F, OuterRef, Subquery
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from operations.events.deadlines import ClockPaused, ClockStarted
from operations.models import Event, Round
from operations.state import policy
from operations.state.scene import Scene
from operations.state.situation import IS_WORKING
from tribes.models import Account, Seat
from tribes.viewers import Viewer

from .status import move_of, status_of

TOLD_FOR = timedelta(days=30)
_NEVER = datetime.max.replace(tzinfo=UTC)


class CampaignCard(Scene):
    """A card is a scene whose round and seats were fetched together with those of all the other cards."""

    def __init__(self, seat: Seat, present: Round, seats: list[Seat], has_namesake: bool) -> None:
        super().__init__(Viewer.seated(seat))
        self._annotated_round = self._round = present
        self.seats = seats
        # A namesake is another of the account's campaigns with the same name.
        self.has_namesake = has_namesake

    @property
    def pause(self) -> ClockPaused | None:
        """A card says that there is a pause, but not how much time it keeps, which would need the log."""
        is_paused = self.campaign.clock_held and vars(self._round)["last_of_the_clock"] == ClockPaused.kind
        return ClockPaused() if is_paused else None

    @cached_property
    def move(self) -> str:
        return move_of(self)

    @cached_property
    def at_the_door(self) -> str:
        """Name the newcomers whom this viewer can let in."""
        may = any(not each.refusal(self, self.viewer) for each in (policy.LET_IN, policy.LET_IN_AFRESH))
        return get_text_list([seat.name for seat in self.newcomers if may], _("and"))

    @property
    def awaited(self) -> str:
        return "" if self.campaign.ended or self.campaign.clock_held else status_of(self).awaited

    @property
    def is_done_with(self) -> bool:
        return self.campaign.ended and not self.viewer.has_missed_a_report

    @property
    def keeps_others_waiting(self) -> bool:
        """A solo game or a demo always waits for its player, but holds up nobody else."""
        own = self.viewer.own_seat.account_id
        has_company = any(seat.account_id not in (None, own) for seat in self.seats)
        return not self.campaign.ended and has_company and bool(self.move or self.at_the_door)

    @property
    def urgency(self) -> tuple[object, ...]:
        """Cards sort by this: the soonest deadline, others waiting, news, a running clock, and age."""
        due = self.deadline if self.move else None
        return (
            due or _NEVER,
            not self.keeps_others_waiting,
            self.campaign.ended,
            not self.viewer.has_missed_a_report,
            self.campaign.clock_held,
            self.deadline or _NEVER,
            -self.campaign.pk,
        )


def campaign_cards(account: Account) -> list[CampaignCard]:
    """List the account's campaigns, the most urgent first, in three queries however many there are."""
    own = account.seats_at_tables()
    of_the_clock = Event.objects.filter(
        campaign=OuterRef("campaign"), kind__in=(ClockPaused.kind, ClockStarted.kind)
    )
    rounds = Round.objects.filter(
        campaign__in=own.values("campaign"), number=F("campaign__round_number")
    ).annotate(
        is_working=IS_WORKING,
        last_of_the_clock=Subquery(of_the_clock.reverse().values("kind")[:1]),
    )
    present = {each.campaign_id: each for each in rounds}
    tables = defaultdict(list)
    for seat in Seat.objects.filter(campaign__in=own.values("campaign"), left_at=None):
        tables[seat.campaign_id].append(seat)
    seats = [seat for seat in own.select_related("campaign") if seat.campaign_id in present]
    names = Counter(seat.campaign.name for seat in seats)
    cards = (
        CampaignCard(seat, present[seat.campaign_id], tables[seat.campaign_id], names[seat.campaign.name] > 1)
        for seat in seats
    )
    return sorted(cards, key=lambda card: card.urgency)


def lost_seats(account: Account) -> list[Seat]:
    """List the seats from which the account was removed lately, unless it has rejoined the campaign."""
    seated = account.seats.filter(left_at=None).values("campaign")
    lately = account.seats.filter(left_at__gte=timezone.now() - TOLD_FOR, campaign__deleted_at=None)
    return list(lately.filter(removed=True).exclude(campaign__in=seated).select_related("campaign"))
