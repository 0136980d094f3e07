"""Sends what is due, several at a time, so that a slow receiver delays only its own notices."""

import logging
import threading
import time
from concurrent.futures import FIRST_COMPLETED, Future, wait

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


def deliver() -> None:
    until = time.monotonic() + RUN_SECONDS
    # Each notice that is on its way has the time at which it is given up.
    errands: dict[Future[delivery.Outcome], tuple[Notice, float]] = {}
    while True:
        for way in Notice.Way:
            while time.monotonic() < until and sum(each.way == way for each, _ in errands.values()) < AT_ONCE:
                if (notice := delivery.claim_next(way)) is None:
                    break
                if answer := _start(notice):
                    errands[answer] = notice, time.monotonic() + PATIENCE_SECONDS
        if not errands:
            return
        wait(errands, 0.5, FIRST_COMPLETED)
        for answer, (notice, given_up_at) in list(errands.items()):
            if answer.done() or time.monotonic() > given_up_at:
                del errands[answer]
                delivery.settle(notice, answer.result() if answer.done() else Failure(FailureCause.SLOW))


def _start(notice: Notice) -> Future[delivery.Outcome] | None:
    answer: Future[delivery.Outcome] = Future()
    try:
        send = delivery.prepare(notice)
    except Exception:
        logger.exception("Campaign %s: %s could not be written.", notice.campaign_id, notice)
        delivery.settle(notice, Failure(FailureCause.FAULT))
        return None
    if send is None:
        delivery.drop(notice)
        return None

    def carry() -> None:
        try:
            answer.set_result(send())
        except Exception as error:
            # Only the error's type is logged, since its message may quote the secret address.
            logger.error("Sending notice %s raised %s.", notice.pk, type(error).__name__)
            answer.set_result(Failure(FailureCause.FAULT))

    # A pool's threads would keep the worker from stopping while a receiver hangs.
    threading.Thread(target=carry, name="notice", daemon=True).start()
    return answer
