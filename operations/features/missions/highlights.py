"""The few most telling moments of a round's mission, in words that anyone may read."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from insurgency.kits.telling import Note
from operations.models import Event
from tribes.viewers import Audience

from .happenings import MissionCleared, Noted
from .table import table_of


def highlights(events: QuerySet[Event], number: int, most: int = 3) -> list[str]:
    """Those of round `number`, in the order that they happened. Every reader gets the same."""
    weights: dict[str, int] = {}
    for record in table_of(events.filter(round=number, audience=Audience.ALL), number).log:
        if isinstance(record.happening, MissionCleared):
            break
        if isinstance(record.happening, Noted) and not record.undone:
            weights |= {words: weight for weight, words in _moments(record.happening.notes)}
    best = sorted(weights, key=lambda words: -weights[words])[:most]
    return [words for words in weights if words in best]


def _moments(notes: tuple[Note, ...]) -> Iterator[tuple[int, str]]:
    """Each with its weight. A result speaks of the deed that led up to it."""
    deed = Note("")
    for note in notes:
        match note.code, note.about:
            case "attack" | "improvise" | "ram" | "grapple" | "invade" | "attempt" | "push", _about:
                deed = note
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
