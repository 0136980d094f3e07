"""The few most telling moments of a round's mission, in words that anyone may read."""

from collections.abc import Iterator
from math import inf

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from insurgency.kits.steps import Note
from operations.events.corrections import Undone
from operations.events.happening import read
from operations.events.phases import MissionDecided, PlansSealed
from operations.features.missions.happenings import MissionCleared
from operations.features.missions.table import table_of
from operations.features.missions.words.notes import parts_of
from operations.models import Event
from tribes.viewers import Audience

# A roll with this many successes is worth telling.
MANY = 3


def highlights(events: QuerySet[Event], number: int, most: int = 3) -> list[str]:
    """Return the best moments of a round's mission in order. Every reader gets the same ones."""
    moments: dict[object, tuple[int, str]] = {}
    public = events.filter(round=number, audience=Audience.ALL)
    spans = _times_of_the_mission(public, number)
    for record in table_of(public, number).log if spans else ():
        if isinstance(record.happening, MissionCleared):
            break
        during = any(start < record.sequence < end for start, end in spans)
        if during and not record.undone:
            for weight, words, *deed in _moments(record.notes):
                same = tuple(deed) or words
                moments[same] = max(moments.get(same, (0, "")), (weight, words))
    best = sorted(moments.values(), key=lambda moment: -moment[0])[:most]
    return [moment[1] for moment in moments.values() if moment in best]


def _times_of_the_mission(public: QuerySet[Event], number: int) -> list[tuple[float, float]]:
    """Return the stretches of the log from a seal with a mission to its outcome, or to its undoing."""
    marks = list(public.filter(kind__in=(PlansSealed.kind, Undone.kind)))
    if not marks:
        return []
    # The outcome is the GM's event. Only its position is read, which the change of phase told everyone.
    outcomes = Event.objects.filter(
        campaign=marks[0].campaign_id, round=number, kind=MissionDecided.kind, undone=False
    )
    decided = outcomes.values_list("sequence", flat=True).last() or inf
    spans: list[tuple[float, float]] = []
    for mark in marks:
        match read(mark):
            case PlansSealed(orders=orders) if any(order.is_mission for order in orders):
                spans.append((mark.sequence, decided))
            case Undone(phase=phase) if not phase.is_sealed:
                spans = [(start, min(end, mark.sequence)) for start, end in spans]
    return spans


def _moments(notes: tuple[Note, ...]) -> Iterator[tuple[int, str] | tuple[int, str, object]]:
    """Yield each moment's weight and words. A result is told with the deed that led to it."""
    deed = Note("")
    for note in notes:
        match note.code, note.about:
            case "attack" | "improvise" | "ram" | "grapple" | "invade" | "attempt" | "push", _about:
                deed = note
            case "pool" | "pool-with-gear" | "pool-pushed" | "pool-quick", about:
                deed = note
                if int(about["successes"]) >= MANY and "skill" in about:
                    words = _("%(name)s rolled %(successes)s on %(skill)s.") % parts_of(note)
                    # The roller and skill identify the moment, so a roll and its push are told once.
                    yield 2 + int(about["successes"]), words, (about["name"], about["skill"])
            case "broken", _about if deed.code == "pool-pushed" and "skill" in deed.about:
                words = (
                    _("%(name)s pushed %(skill)s through, and broke doing it.")
                    if deed.about["successes"]
                    else _("%(name)s pushed %(skill)s in vain, and broke.")
                )
                yield 9, words % parts_of(deed)
            case "broken", about:
                yield 6, _("%(unit)s was broken.") % about
            case "useless", about:
                yield 4, _("%(unit)s pushed until %(name)s gave out.") % about
            case "destroyed", about:
                yield 8, _("%(unit)s was destroyed.") % about
            case "wounded", about if about["amount"] and about["total"] == about["most"]:
                yield 8, _("%(unit)s marked their last Hit Point.") % about
            case "check-success", _about if deed.about.get("kind") == "heroic":
                yield 7, _("%(unit)s did the heroic thing: %(goal)s.") % deed.about
            case "critical", _about if "target" in deed.about:
                yield 5, _("%(unit)s landed a critical hit on %(target)s.") % deed.about
            case "check-success" | "check-complication", _about if deed.code == "push":
                yield 4, _("%(unit)s pushed their luck, and it held: %(goal)s.") % deed.about
            case "learned", about:
                yield 3, _("A scan of %(unit)s found: %(text)s") % about
