"""Sends what is due, several at a time, so that a slow receiver delays only its own notices."""

import logging
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue

from operations.models import Notice

from . import delivery
from .failures import Failure, FailureCause

logger = logging.getLogger(__name__)

# Each way of sending has its own limit, so that a hung mail server holds up no channel or phone.
AT_ONCE = 4
# After this long, the worker is freed for other tasks, and the sweep starts the next run.
RUN_SECONDS = 20.0
# Sending has an overall limit, since socket timeouts do not end an answer that trickles in.
PATIENCE_SECONDS = 30.0


@dataclass(frozen=True)
class _Errand:
    notice: Notice
    started: float


class Courier:
    def __init__(self) -> None:
        self.errands: dict[int, _Errand] = {}
        self.answers: SimpleQueue[tuple[int, delivery.Outcome]] = SimpleQueue()

    def run(self) -> None:
        until = time.monotonic() + RUN_SECONDS
        while True:
            for way in Notice.Way:
                while time.monotonic() < until and self._has_room(way):
                    if (notice := delivery.claim_next(way)) is None:
                        break
                    self._start(notice)
            if not self.errands:
                return
            self._collect()

    def _has_room(self, way: Notice.Way) -> bool:
        return sum(errand.notice.way == way for errand in self.errands.values()) < AT_ONCE

    def _start(self, notice: Notice) -> None:
        try:
            send = delivery.prepare(notice)
        except Exception:
            logger.exception("Campaign %s: %s could not be written.", notice.campaign_id, notice)
            delivery.settle(notice, Failure(FailureCause.FAULT))
            return
        if send is None:
            delivery.drop(notice)
            return
        self.errands[notice.pk] = _Errand(notice, time.monotonic())
        threading.Thread(target=self._carry, args=(notice.pk, send), name="notice", daemon=True).start()

    def _carry(self, key: int, send: delivery.Send) -> None:
        try:
            outcome = send()
        except Exception as error:
            # Only the error's type is logged, since its message may quote the secret address.
            logger.error("Sending notice %s raised %s.", key, type(error).__name__)
            outcome = Failure(FailureCause.FAULT)
        self.answers.put((key, outcome))

    def _collect(self) -> None:
        with suppress(Empty):
            key, outcome = self.answers.get(timeout=0.5)
            if errand := self.errands.pop(key, None):
                delivery.settle(errand.notice, outcome)
            return
        for key, errand in list(self.errands.items()):
            if time.monotonic() - errand.started > PATIENCE_SECONDS:
                del self.errands[key]
                delivery.settle(errand.notice, Failure(FailureCause.SLOW))
