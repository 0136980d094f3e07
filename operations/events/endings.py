"""Endings that are reached, offered and declined. The Watchers' breaking is offered in the same way."""

from collections.abc import Collection, Iterable, Iterator
from typing import ClassVar

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from msgspec.structs import replace

from insurgency.rules import Ending, Finish, Ruleset, settle
from insurgency.rules.conditions import Facts, holds
from insurgency.rules.endings import FINISHES, WON_BY_THE_RESISTANCE
from insurgency.rules.ruleset import Frozen
from operations.models import Event
from tribes.endings import TITLES, how_it_came, title_of, who_won
from tribes.names import Names
from tribes.viewers import Audience

from .campaigns import CampaignEnded
from .happening import Happening
from .log import every
from .phases import CapacityRecorded, RecordsKept, WatchersBroken, WatchersMended


class EndingEvent(Happening, frozen=True):
    abstract: ClassVar = True
    secret: bool

    @property
    def told_to(self) -> Audience:
        return Audience.GM if self.secret else Audience.ALL


class EndingReached(EndingEvent, frozen=True):
    ending: Ending

    def words(self, names: Names) -> str:
        return how_it_came(self.ending)


class EndingDeclined(EndingEvent, frozen=True):
    finish: Finish

    def words(self, names: Names) -> str:
        return _("Play goes on past the ending “%(ending)s”.") % {"ending": TITLES[self.finish]}


class EndingWithdrawn(EndingEvent, frozen=True):
    ending: Ending

    def words(self, names: Names) -> str:
        return _("After the correction, the ending “%(ending)s” is not reached.") % {
            "ending": title_of(self.ending)
        }


def not_withdrawn(oldest_first: Iterable[Happening]) -> list[EndingReached]:
    told: list[EndingReached] = []
    for each in oldest_first:
        if isinstance(each, EndingReached):
            told.append(each)
        elif isinstance(each, EndingWithdrawn):
            told = [news for news in told if news != EndingReached(each.secret, each.ending)]
    return told


def endings_told(events: QuerySet[Event]) -> list[EndingReached]:
    return not_withdrawn(every(events, EndingReached, EndingWithdrawn))


class Result(Frozen, frozen=True):
    """A result says who has won, and how. With no ending, the Watchers were broken."""

    ending: Ending | None = None
    secret: bool = False

    @property
    def finish(self) -> Finish:
        return self.ending.key if self.ending else "broken"

    @property
    def resistance_wins(self) -> bool:
        return self.finish in WON_BY_THE_RESISTANCE

    @property
    def title(self) -> str:
        return title_of(self.ending)

    @property
    def who(self) -> str:
        return who_won(self.finish)

    @property
    def how(self) -> str:
        return how_it_came(self.ending)


def newly_reached(
    ruleset: Ruleset,
    facts: Facts,
    last_records: RecordsKept | None,
    last_capacity: CapacityRecorded | None,
    told: Collection[EndingReached],
) -> Iterator[EndingReached]:
    """Yield the endings that record-keeping has to announce, starting with the one that counts.

    The `last_` arguments are the previous round's. An ending that was told and has held since is no news. A
    secret ending never changes what everyone is told.
    """
    rules, before = ruleset.rules, None
    if last_records and last_capacity:
        before = replace(
            facts,
            position=settle(rules, last_records.after),
            round=facts.round - 1,
            rounds_alone=facts.rounds_alone - 1,
            capacity=last_capacity.after,
        )
    for ending in sorted(ruleset.endings, key=lambda ending: FINISHES.index(ending.key)):
        news = EndingReached(ending not in rules.endings, ending)
        held = before and news in told and holds(ending.clauses, before)
        if holds(ending.clauses, facts) and not held:
            yield news
            if not news.secret:
                return


def on_offer(
    events: QuerySet[Event], endings: Collection[Ending], declined_too: bool = False
) -> list[Result]:
    """List the endings in force that were reached, however long ago, and are not yet answered."""
    kinds = (WatchersBroken, WatchersMended, EndingReached, EndingWithdrawn, EndingDeclined, CampaignEnded)
    offers: dict[tuple[Finish, bool], Result] = {}
    for happening in every(events, *kinds):
        match happening:
            case WatchersBroken():
                offers["broken", False] = Result()
            case WatchersMended():
                offers.pop(("broken", False), None)
            case EndingReached(ending=ending, secret=secret) if ending in endings:
                offers[ending.key, secret] = Result(ending, secret)
            case EndingWithdrawn(ending=ending, secret=secret):
                offers.pop((ending.key, secret), None)
            case EndingDeclined() if not declined_too:
                offers.pop((happening.finish, happening.secret), None)
            case CampaignEnded(ending=Ending() as taken) if not declined_too:
                offers = {key: offer for key, offer in offers.items() if offer.ending != taken}
    return sorted(offers.values(), key=lambda offer: FINISHES.index(offer.finish))
