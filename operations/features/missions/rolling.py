"""The API and the bot take a roll as one line, such as `2d6`, `Sneak +1 Knife`, `3b 2s` or `push`."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from insurgency.kits.pools import ATTRIBUTES
from insurgency.rules import Faces, Refusal
from insurgency.rules.notation import parse_dice
from operations.state import policy
from operations.state.game import acting
from tribes.errors import Refused
from tribes.models import Seat

from .actions.base import Actor
from .actions.pools import quick_roller
from .actions.secrecy import is_secrecy
from .forms import Data
from .happenings import MissionSecret
from .services import Invalid, act
from .words.notes import note_words
from .words.terms import FIELDS

_COLOURS = {"b": "base", "s": "skill", "f": "skill", "g": "gear", "a": "gear"}
_COLOUR = "base|basis|skill|fertigkeit|gear|ausrüstung"
_DICE = re.compile(rf"[ ,+]*(?:([0-9]+) ?({_COLOUR}|[bsfga])(?![^\W\d])|({_COLOUR})[ :=]*([0-9]+))", re.I)
_HOW = gettext_lazy("Roll dice such as 2d6, a pool such as 3b 2s 1g, one of your skills, or “push”.")


class Rolled(NamedTuple):
    notation: str
    label: str
    faces: Faces
    # A pool's total is its number of successes.
    total: int
    secret: bool
    # Only a pool has words, which are its lines in the log.
    words: str = ""


def roll_dice(seat: Seat, notation: str) -> Rolled:
    text = " ".join(unicodedata.normalize("NFKC", notation).split())
    with acting(seat, policy.PLAY_MISSION) as game:
        order = None if _is_plain(text) else _order(Actor.of(game, seat), text)
        try:
            (event,) = act(seat, *order or ("roll", "", {"notation": notation})).recorded
        except Invalid as invalid:
            raise Refused("not-dice", str(invalid)) from None
    secret, first = isinstance(event, MissionSecret), event.notes[0]
    label = str(first.about.get("text", ""))
    if not order:
        return Rolled(str(first.about["notation"]), label, first.faces, int(first.about["total"]), secret)
    note = next(note for note in event.notes if note.handfuls)
    faces = sum((handful.kept + handful.faces for handful in note.handfuls), ())
    words = "\n".join(note_words(each, with_faces=True) for each in event.notes)
    return Rolled(text, label, faces, int(note.about["successes"]), secret, words)


def _is_plain(text: str) -> bool:
    try:
        return bool(parse_dice(text).terms)
    except Refusal as refusal:
        return refusal.code != "not-dice"


def _take(text: str, names: Iterable[tuple[object, str]]) -> tuple[str, str]:
    for name, meant in sorted(names, key=lambda each: -len(str(each[0]))):
        if found := re.match(rf"{re.escape(str(name))}(?!\w)[ ,:]*", text, re.I):
            return meant, text[found.end() :]
    return "", text


def _modified(text: str) -> tuple[int, str]:
    found = re.match(r"([+−–-]) ?([0-9]{1,3})\b[ ,]*", text)
    return (int(found[2]) * (1 if found[1] == "+" else -1), text[found.end() :]) if found else (0, text)


def _order(actor: Actor, text: str) -> tuple[str, str, Data] | None:
    """Read the text as a pool roll or a push, and return its action, unit and fields."""
    table, seat = actor.table, actor.seat
    if _DICE.match(text):
        return "quick-pool", "", _quick(text)
    named, text = _take(text, ((unit.name, key) for key, unit in table.units.items() if not unit.hostile))
    own = [named] if named else [key for key, unit in table.units.items() if unit.owner == seat.number]
    if text.casefold() in ("push", _("Push").casefold()):
        last = named or table.last_word(*own, quick_roller(actor)).about.get("roller")
        return ("push-pool", str(last), {}) if last in own else ("push-quick-pool", "", {})
    attributes = ((name, each) for each in ATTRIBUTES for name in (each, FIELDS[each]))
    skill, text = _take(text, [*attributes, *((name, name) for name in table.stage.skills)])
    if not skill:
        if "pool" not in table.stage.kits or re.match("[-+0-9]", text):
            return None
        raise Refused("not-dice", _HOW)
    if len(own) != 1:
        raise Refused("not-dice", _("Say whose skill it is: the character's name, then the skill."))
    before, text = _modified(text)
    items = (
        (f"{word}{g.name}", g.name)
        for g in table.sheet(own[0]).character.gear
        for word in ("", "with ", "mit ")
    )
    gear, text = _take(text, items)
    after, text = _modified(text)
    if text and not (re.match(r"(for|für)\b", text, re.I) or is_secrecy(text)):
        unknown = re.sub("^(with|mit) ", "", text, flags=re.I)
        raise Refused("not-dice", _("“%(text)s” is none of this character's gear."), text=unknown)
    return "pool", own[0], {"skill": skill, "gear": gear, "modifier": before + after, "text": text}


def _quick(text: str) -> Data:
    fields: Data = {"base": 0}
    while found := _DICE.match(text):
        fields[_COLOURS[(found[2] or found[3])[0].lower()]] = found[1] or found[4]
        text = text[found.end() :]
    fields["modifier"], text = _modified(text.strip(" ,"))
    # Dice that are typed after the label are refused, as they would silently become part of it.
    if re.search(r"^[-+0-9]|\b[0-9]+[bsfga]\b|[-+−][0-9]+$", text, re.I):
        raise Refused("not-dice", _HOW)
    return fields | {"text": text}
