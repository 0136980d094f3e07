"""Reads whether a campaign is a solo game, how it is scored, and what a player's best scores are."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from insurgency.scenarios import SCENARIOS
from operations.events.campaigns import Adoption, BackupRestored
from operations.events.corrections import Correction, Undone
from operations.events.happening import KINDS, Happening, read
from operations.events.log import every
from operations.events.phases import GameSeedKept
from operations.events.tabletop import RealDiceChosen
from operations.features.advisors.autopilot.happenings import AutopilotChanged
from operations.features.advisors.solo.happenings import (
    AdvisorAsked,
    MissionsChosen,
    SeedShown,
    SoloScored,
    SoloStarted,
)
from operations.features.setting_up.houserules.scenarios import BLURBS, TITLES
from operations.models import Event
from operations.state.situation import Situation
from tribes.models import Account, Campaign, Role

# Each of these would let a lone player fix the result, so the game gets no score.
SPOILERS: dict[type[Happening], StrOrPromise] = {
    MissionsChosen: _("You chose to play the mission out."),
    Undone: _("Play was taken back."),
    Correction: _("A value was corrected by hand."),
    RealDiceChosen: _("Real dice were chosen."),
    Adoption: _("The rules were changed."),
    AutopilotChanged: _("The advisor played for you."),
    BackupRestored: _("It was restored from a backup."),
}


class Solo:
    def __init__(self, campaign: Campaign, started: SoloStarted, log: list[Happening]) -> None:
        self.started = started
        self.seed_was_known = started.origin != "drawn"
        chosen = [each.played_out for each in log if isinstance(each, MissionsChosen)]
        self.plays_missions_out = any(chosen[-1:])
        causes = (words for each in log for kind, words in SPOILERS.items() if isinstance(each, kind))
        # `unscored` says why the game gets no score, and is blank while it counts.
        self.unscored = next(causes, _("It was imported from an archive.") if campaign.imported_at else "")
        # A game is assisted once anybody in it has asked the advisor for a plan.
        self.assisted = any(isinstance(each, AdvisorAsked) for each in log)
        # `code` is the seed. It is blank while that is secret, and in a game from before there were seeds.
        self.code = next((each.code for each in log if isinstance(each, SeedShown)), "")

    @property
    def marks(self) -> list[str]:
        """List what sets this game's score apart from that of an unaided game with a secret seed."""
        found = (
            (self.assisted, _("Assisted")),
            (self.started.origin == "shared", _("Shared seed")),
            (self.started.origin == "replayed", _("Seed played before")),
        )
        return [str(words) for holds, words in found if holds]


def solo_of(now: Situation) -> Solo | None:
    if now.has_gm:
        return None
    wanted: tuple[type[Happening], ...] = (SoloStarted, SeedShown, AdvisorAsked, *SPOILERS)
    kinds = [kind for kind, happening in KINDS.items() if issubclass(happening, wanted)]
    log = [read(event) for event in now.events().filter(kind__in=kinds)]
    if not (log and isinstance(started := log[0], SoloStarted)):
        return None
    # The Watchers are always on autopilot, which spoils nothing.
    since = [each for each in log if not (isinstance(each, AutopilotChanged) and each.side == "watchers")]
    return Solo(now.campaign, started, since)


def _logs_of(account: Account) -> QuerySet[Event]:
    """Return the events of the account's own games.

    Imported games do not count, as archives can be edited. Nor does a game that was scored before the account
    joined it or after it left.
    """
    scored_without_them = Event.objects.filter(
        Q(at__lt=OuterRef("joined_at")) | Q(at__gt=OuterRef("left_at")),
        campaign=OuterRef("campaign"),
        kind=SoloScored.kind,
    )
    seats = account.seats.filter(~Exists(scored_without_them), role=Role.PLAYER, campaign__imported_at=None)
    return Event.objects.filter(campaign__in=seats.values("campaign"))


def games_with_seed(account: Account, code: str) -> list[int]:
    """List the ids of the account's games that had this seed, oldest first."""
    kept = _logs_of(account).filter(kind=GameSeedKept.kind, data__contains=f'"{code}"')
    return sorted(kept.values_list("campaign", flat=True))


def earlier_scores(account: Account, code: str, campaign: Campaign) -> list[SoloScored]:
    earlier = [each for each in games_with_seed(account, code) if each < campaign.pk]
    return every(Event.objects.filter(campaign__in=earlier).order_by("campaign"), SoloScored)


def best_scores(
    account: Account, assisted: bool = False, apart_from: Campaign | None = None
) -> dict[str, int]:
    """Return the best score in each scenario, among the assisted games or among the others.

    A game whose seed was known counts for neither, since its dice could have been looked up.
    """
    best: dict[str, int] = {}
    for scored in every(_logs_of(account).exclude(campaign=apart_from), SoloScored):
        if scored.assisted == assisted and not scored.seed_was_known:
            best[scored.scenario] = max(scored.total, best.get(scored.scenario, 0))
    return best


def best_of_the_others(account: Account, campaign: Campaign, scored: SoloScored) -> int | None:
    return best_scores(account, scored.assisted, apart_from=campaign).get(scored.scenario)


class Scenario(NamedTuple):
    name: str
    title: StrOrPromise
    blurb: StrOrPromise
    best: int | None
    best_assisted: int | None


def solo_scenarios(account: Account) -> list[Scenario]:
    best, assisted = best_scores(account), best_scores(account, assisted=True)
    return [
        Scenario(name, TITLES[name], BLURBS[name], best.get(name), assisted.get(name)) for name in SCENARIOS
    ]
