"""waitress's loop, at a cost that does not grow with the idle connections.

Its own asks every connection what it wants, several times for each request. Every open page keeps a
connection, so with hundreds of them the asking would cost more than the answers.
"""

import selectors
import time
from typing import Any

from waitress import wasyncore

# waitress closes connections that were idle for too long by marking them, which raises no event.
REVIEW_SECONDS = 1.0


class Sockets(dict[int, Any]):
    """The map in which waitress keeps its listener, its trigger and its connections, by file number."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = selectors.DefaultSelector()
        self._watched: dict[int, int] = {}
        # Those that may come to want something else without an event of their own.
        self._stirring: set[int] = set()

    def __setitem__(self, number: int, dispatcher: Any) -> None:
        super().__setitem__(number, dispatcher)
        self._stirring.add(number)

    def __delitem__(self, number: int) -> None:
        super().__delitem__(number)
        self._stirring.discard(number)
        self._watch(number, 0)

    def run(self) -> None:
        review_at = 0.0
        while self:
            if time.monotonic() >= review_at:
                review_at = time.monotonic() + REVIEW_SECONDS
                self._stirring.update(self)
            for number in list(self._stirring):
                self._ask(number)
            for key, events in self._selector.select(REVIEW_SECONDS):
                self._handle(key.fd, events)

    def _ask(self, number: int) -> None:
        dispatcher = self[number]
        # Read first: a thread lets go of its request only after it has written the answer.
        in_hand = bool(getattr(dispatcher, "requests", None))
        events = selectors.EVENT_READ if dispatcher.readable() else 0
        if dispatcher.writable():
            events |= selectors.EVENT_WRITE
        self._watch(number, events)
        # The listener stays, as it stops reading at the connection limit.
        if events == selectors.EVENT_READ and not in_hand and not dispatcher.accepting:
            self._stirring.discard(number)

    def _watch(self, number: int, events: int) -> None:
        before = self._watched.pop(number, 0)
        if events:
            self._watched[number] = events
        if not before and events:
            self._selector.register(number, events)
        elif before and not events:
            self._selector.unregister(number)
        elif before != events:
            self._selector.modify(number, events)

    def _handle(self, number: int, events: int) -> None:
        for event, handle in (
            (selectors.EVENT_READ, wasyncore.read),
            (selectors.EVENT_WRITE, wasyncore.write),
        ):
            if events & event and number in self:
                self._stirring.add(number)
                handle(self[number])
