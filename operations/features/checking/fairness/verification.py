"""Replaying a campaign's whole log against the rules, the seeds and every stored row."""

from typing import NamedTuple

import msgspec
from django.utils.translation import gettext as _

from insurgency.rules import PLAYERS_CELL, Refusal, Ruleset
from operations.events import phases as h
from operations.events.campaigns import CampaignStarted, WatchersMustered
from operations.events.corrections import Correction, Undone
from operations.events.endings import EndingEvent
from operations.events.happening import KINDS, Happening, read
from operations.models import Event, Phase, WatcherForce
from operations.state.database import snapshot
from operations.state.replay import Lifespan, Replayed
from tribes.models import Campaign
from tribes.positions import load_position
from tribes.viewers import Audience

from .differences import Difference, insist_equal
from .referee import Referee
from .seeds import SeedTrail
from .timeline import LogTimeline


class Verified(NamedTuple):
    events: int
    undone: int
    rounds: int


@snapshot()
def verify(campaign_id: int, seeds_withheld: bool = False) -> Verified:
    """Raise the first `Difference`. `seeds_withheld` excuses the seeds that a GM's copy leaves out."""
    campaign = Campaign.with_partial.get(pk=campaign_id)
    audit = _Audit(_editions(campaign))
    if not (log := list(campaign.events.all())):
        raise Difference(_("The log is empty."))
    for place, event in enumerate(log, 1):
        audit.take(event, place)
    audit.check_undone_marks(log)
    if audit.seeds.unexplained and not seeds_withheld:
        raise Difference.at(audit.seeds.unexplained, _("The seeds behind these hashes are missing."))
    try:
        audit.check_rows(campaign)
    except Difference as difference:
        about = {"round": campaign.round_number, "event": len(log), "cause": difference}
        raise Difference(
            _("Round %(round)s, the stored state after event %(event)s: %(cause)s") % about
        ) from None
    return Verified(len(log), len(audit.timeline.taken_back), len(audit.rounds))


def _editions(campaign: Campaign) -> dict[int, Ruleset]:
    editions = {}
    for edition in campaign.editions.all():
        try:
            editions[edition.number] = edition.ruleset
        except msgspec.DecodeError as error:
            about = {"number": edition.number, "cause": error}
            raise Difference(
                _("Edition %(number)s of the house rules cannot be read: %(cause)s") % about
            ) from None
    return editions


class _Audit:
    def __init__(self, editions: dict[int, Ruleset]) -> None:
        self.timeline, self.seeds = LogTimeline(), SeedTrail()
        self.referee = Referee(editions, self.timeline, self.seeds)
        # `homes` covers every cell that was ever founded, even if that was undone.
        self.homes: dict[str, str] = {}
        self.rounds: dict[int, dict[str, object]] = {}

    def take(self, event: Event, place: int) -> None:
        try:
            self._take(event, place)
        except Difference as difference:
            raise Difference.at(event, difference) from None
        except msgspec.DecodeError as error:
            raise Difference.at(event, _("Its data cannot be read: %(cause)s") % {"cause": error}) from None
        except (Refusal, LookupError, ValueError) as error:
            cause = _("The rules do not allow it here (%(cause)s).") % {"cause": error}
            raise Difference.at(event, cause) from None

    def _take(self, event: Event, place: int) -> None:
        if event.sequence != place:
            raise Difference(_("Event %(event)s is missing before it.") % {"event": place})
        if event.kind not in KINDS:
            raise Difference(_("This version of Insurgency knows no such kind of event."))
        happening, before = read(event), self.timeline.state
        if {CampaignStarted: 1, WatchersMustered: 2}.get(type(happening), 3) != min(place, 3):
            raise Difference(_("A log begins with the start of the campaign, and has only one."))
        if event.audience not in (audiences := _audiences(happening)):
            insist_equal("audience", event.audience, min(audiences))
        self.referee.judge(happening)
        self.seeds.follow(event, happening)
        self.timeline.add(event, happening)
        after = self.timeline.state
        if not (isinstance(happening, Undone) and event.round == before.round):
            insist_equal("round", event.round, after.round)
        if after.position.cells is not before.position.cells:
            for key, home in after.position.cells.items():
                if key != PLAYERS_CELL and home not in after.position.tribes:
                    raise LookupError(home)
                insist_equal(f"cells.{key}", home or "", self.homes.setdefault(key, home or ""))

    def check_undone_marks(self, log: list[Event]) -> None:
        for event in log:
            if event.undone and event.sequence not in self.timeline.taken_back:
                raise Difference.at(event, _("It is marked as undone, but no undo takes it back."))
            if not event.undone and event.sequence in self.timeline.taken_back:
                raise Difference.at(event, _("An undo takes it back, but it is not marked as undone."))

    def check_rows(self, campaign: Campaign) -> None:
        replayed = Replayed()
        for step in self.timeline.in_force:
            replayed.apply(step.happening)
            state = replayed.state
            self.rounds[state.round] = {"phase": state.phase, "edition": state.edition}
        insist_equal("round", campaign.round_number, state.round)
        rows = campaign.rounds.filter(number__lte=state.round).values_list(
            "number", "phase", "edition__number"
        )
        insist_equal("rounds", {n: {"phase": p, "edition": e} for n, p, e in rows}, self.rounds)
        insist_equal("position", load_position(campaign), state.position)
        capacity = WatcherForce.objects.filter(campaign=campaign).values_list("capacity", flat=True).first()
        insist_equal("capacity", capacity, state.capacity)
        insist_equal("ended", campaign.ended, state.ended)
        insist_equal("revealed", campaign.revealed, state.revealed)
        cells = {cell.pop("key"): cell for cell in campaign.cells.values("key", "home", *Lifespan._fields)}
        lives = {
            k: {"home": home, **replayed.lives.get(k, Lifespan())._asdict()} for k, home in self.homes.items()
        }
        insist_equal("cells", cells, lives)
        self._check_playable()

    def _check_playable(self) -> None:
        """Every write leaves a round that can go on, so a log that stops halfway has been cut short."""
        state = self.timeline.state
        begun: dict[Phase, tuple[type[Happening], ...]] = {
            Phase.PLANNING: (h.WatchersSealed,),
            Phase.RECORDS: (h.OperationReported, h.WatchersReported, h.CapacityRecorded),
            Phase.CLOSED: (h.RecordsKept,),
        }
        half_run = any(self.timeline.so_far(kind) for kind in begun.get(state.phase, ()))
        unsettled = self.referee.ruleset.rules.valley.keys() - state.position.tribes.keys()
        if half_run or unsettled:
            raise Difference(_("The log stops in the middle of a phase."))
        self.seeds.insist_drawn()


def _audiences(happening: Happening) -> set[Audience]:
    """Return the audiences that an event may have. Rounds and corrections have fixed ones."""
    if isinstance(happening, h.OrderDropped):
        return {Audience.ALL, Audience.GM}
    if isinstance(happening, EndingEvent):
        return {happening.told_to}
    fixed = type(happening).__module__ in (h.__name__, CampaignStarted.__module__, Correction.__module__)
    if fixed or happening.audience == Audience.NOBODY:
        return {happening.audience}
    return set(Audience)
