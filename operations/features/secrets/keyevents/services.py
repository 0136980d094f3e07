"""Writing key events, noticing that they have come true, and deciding on them."""

from django.utils.translation import gettext as _

from insurgency.rules.conditions import Facts, holds, matched
from operations.play.campaigns import end_campaign
from operations.state import policy
from operations.state.game import Game, acting
from operations.state.scene import WatcherSide
from tribes.errors import Refused
from tribes.models import Seat
from tribes.models.campaigns import MAX_ROUND

from . import happenings as h
from .agenda import Item, agenda, facts_in
from .definition import MAX_KEY_EVENTS, KeyEvent
from .effects import apply_effects


def write_key_event(seat: Seat, event: KeyEvent, number: int | None = None) -> int:
    """Add a key event, or replace the one with this number, even if that was deleted meanwhile."""
    with acting(seat, policy.WRITE_KEY_EVENT) as game:
        items = agenda(game)
        kept = {item.number: item for item in items.values() if item.state != "deleted"}
        if number in kept and kept[number].event == event:
            return number
        if number not in kept and len(kept) >= MAX_KEY_EVENTS:
            raise Refused(
                "too-many-key-events",
                _("A campaign can have up to %(limit)s key events. Delete one first."),
                limit=MAX_KEY_EVENTS,
            )
        if number is None or number not in items:
            number = max(items, default=0) + 1
        game.record(h.KeyEventWritten(number, event))
        # The app notices that a condition holds, so the log must not name the GM for it.
        game.actor = ""
        notice_come_true(game)
        return number


def delete_key_event(seat: Seat, number: int) -> None:
    with acting(seat, policy.WRITE_KEY_EVENT) as game:
        item = agenda(game).get(number)
        if item and item.state != "deleted":
            game.record(h.KeyEventDeleted(number, item.event.title))


def notice_come_true(game: Game) -> None:
    """Prompt the GM for each waiting key event whose condition holds now."""
    if game.state.ended:
        return
    if not (waiting := [item for item in agenda(game).values() if item.state == "waiting"]):
        return
    facts = _facts(game)
    for item in waiting:
        if holds(item.event.condition, facts):
            game.record(
                h.KeyEventCameTrue(item.number, item.event.title, matched(item.event.condition, facts))
            )


def fire_key_event(seat: Seat, number: int) -> int:
    """Fire a key event, and return how many of its effects found nothing to change."""
    with acting(seat, policy.WRITE_KEY_EVENT) as game:
        item = agenda(game).get(number)
        if item and item.state == "fired":
            return 0
        game.check(seat, policy.DECIDE_KEY_EVENT)
        item = _undecided(item)
        event = item.event
        game.record(h.KeyEventFiredForGm(number, event.title, event.note, bool(event.public_text)))
        if event.public_text:
            game.record(h.KeyEventFired(event.public_text))
        idle = apply_effects(game, item)
        if event.ends_campaign:
            end_campaign(seat)
        return idle


def postpone_key_event(seat: Seat, number: int, until: int) -> None:
    with acting(seat, policy.DECIDE_KEY_EVENT) as game:
        item = _undecided(agenda(game).get(number))
        if not game.number < until <= MAX_ROUND:
            raise Refused(
                "round-out-of-range",
                _("Postpone it to a round from %(first)s to %(last)s."),
                first=game.number + 1,
                last=MAX_ROUND,
            )
        if (item.state, item.round) != ("postponed", until):
            game.record(h.KeyEventPostponed(number, item.event.title, until))


def drop_key_event(seat: Seat, number: int) -> None:
    with acting(seat, policy.DECIDE_KEY_EVENT) as game:
        item = agenda(game).get(number)
        if not (item and item.state == "dropped"):
            game.record(h.KeyEventDropped(number, _undecided(item).event.title))


def put_key_event_back(seat: Seat, number: int) -> None:
    """Let a key event that came true by mistake wait for its condition again."""
    with acting(seat, policy.DECIDE_KEY_EVENT) as game:
        item = agenda(game).get(number)
        if item and item.state == "waiting":
            return
        if not (item and item.unfired):
            raise Refused("not-due", _("That key event is not waiting for your decision."))
        if holds(item.event.condition, _facts(game)):
            raise Refused(
                "still-holds", _("Its condition still holds. Correct the value or edit the condition first.")
            )
        game.record(h.KeyEventPutBack(number, item.event.title))


def _facts(game: Game) -> Facts:
    return facts_in(game, WatcherSide(game.ruleset.watchers, game.capacity))


def _undecided(item: Item | None) -> Item:
    if item is None or not item.undecided:
        raise Refused("not-due", _("That key event is not waiting for your decision."))
    return item
