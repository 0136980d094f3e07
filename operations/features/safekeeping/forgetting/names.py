"""Takes a person's name out of a campaign's history. What people typed themselves is left as it is."""

from functools import partial

from django.db.models import Q
from msgspec.structs import replace

from operations.events.campaigns import SeatRegained
from operations.events.happening import KINDS, Happening, columns, read
from operations.events.log import every
from operations.features.missions.happenings import MissionSecret, MissionStep
from operations.models import Event
from operations.state.game import Game
from tribes.models import Account, Seat
from tribes.viewers import TALK_COUNTERS, Audience


def names_of(game: Game, account: Account) -> set[str]:
    names = set(game.campaign.seats.filter(account=account).values_list("name", flat=True))
    if not names or account.replacing_links.filter(campaign=game.campaign).exists():
        names.add(str(account))
    # Someone who was locked out may have come back under another name.
    for regained in reversed(every(game.events(), SeatRegained)):
        if regained.after in names:
            names.add(regained.before)
    return names


def replace_names(game: Game, account: Account, names: set[str], stand_in: str) -> None:
    for name in names:
        seats = list(game.campaign.seats.filter(name=name))
        own = [seat for seat in seats if seat.account_id in (account.pk, None)]
        _replace(game, name, stand_in, own, namesakes=[seat for seat in seats if seat not in own])
        Seat.objects.filter(pk__in=[seat.pk for seat in own]).update(name=stand_in, earlier_mail="")
    for room, counter in TALK_COUNTERS.items():
        # Raising the counters makes open pages and cached exports draw again.
        setattr(game.campaign, counter, getattr(game.campaign, counter) + 1)
        game.touch(Audience(room))


def _replace(game: Game, name: str, stand_in: str, own: list[Seat], namesakes: list[Seat]) -> None:
    anothers = partial(_while_anothers, namesakes, own)
    events, campaign = game.events().exclude(anothers("at")), game.campaign
    events.filter(actor=name).update(actor=stand_in)
    campaign.remarks.exclude(anothers("at")).filter(author=name).update(author=stand_in)
    campaign.phase_requests.exclude(anothers("asked_at")).filter(actor=name).update(actor=stand_in)
    naming = [MissionStep.kind, MissionSecret.kind, *(kind for kind in KINDS if KINDS[kind].people)]
    changed = []
    for event in events.filter(kind__in=naming).iterator():
        before = read(event)
        if (after := _renamed(before, name, stand_in)) != before:
            event.data = columns(after)["data"]
            changed.append(event)
    Event.objects.bulk_update(changed, ["data"], batch_size=200)


def _while_anothers(namesakes: list[Seat], own: list[Seat], column: str) -> Q:
    """Match the times at which the name stood for a namesake.

    It stands for whoever last took a seat under it.
    """
    times = Q(pk__in=[])
    for namesake in namesakes:
        later = [seat.joined_at for seat in own if seat.joined_at > namesake.joined_at]
        until = {f"{column}__lt": min(later)} if later else {}
        times |= Q(**{f"{column}__gte": namesake.joined_at}, **until)
    return times


def _renamed(happening: Happening, name: str, stand_in: str) -> Happening:
    if isinstance(happening, MissionStep | MissionSecret):
        # A quick pool is rolled in the seat's name.
        notes = tuple(
            replace(note, about=note.about | {"name": stand_in}) if note.about.get("name") == name else note
            for note in happening.notes
        )
        return replace(happening, notes=notes)

    def renamed(people: str | tuple[str, ...]) -> object:
        if isinstance(people, tuple):
            return tuple(map(renamed, people))
        return stand_in if people == name else people

    return replace(happening, **{field: renamed(getattr(happening, field)) for field in happening.people})
