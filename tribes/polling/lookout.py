"""Answers polls from memory, so that their number puts no load on Django or the database.

One thread looks up the campaigns of all who have polled lately. A poll that the lookout cannot vouch for goes
on to the view, so the lookout never refuses anyone.
"""

import logging
import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.conf import settings
from django.db import Error, connection
from django.http import parse_cookie

from ..access import PUBLIC, CampaignRef
from ..models import Campaign
from ..viewers import revision_for
from .admissions import Admission, Poller, admit
from .views import changed_pulse

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.4
# A look that is older than this means trouble with the database, and the view is to tell the page so.
TRUSTED_SECONDS = 2.0
# While nothing changes there is nothing to give away, so a sign-out may go unnoticed for this long.
ADMITTED_SECONDS = 30.0
REMEMBERED_SECONDS = 10.0
MAX_POLLERS = 4000

_PATH = re.compile(rf"/campaigns/({CampaignRef.regex})/pulse/")
_QUERY = re.compile(r"seen=(0|[1-9][0-9]{0,17})")
_SESSION_KEY = re.compile(r"[a-z0-9]{32}")


class _Known(NamedTuple):
    admission: Admission
    admitted_at: float
    revision: int


class Lookout:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._last_polled: dict[Poller, float] = {}
        self._known: dict[Poller, _Known] = {}
        self._looked_at = 0.0

    def answer(self, path: str, query: str, cookies: str) -> bytes | None:
        """The body, which is empty if nothing has changed. None leaves the request to Django. Never waits."""
        if not (poller := _poller(path, cookies)) or not (asked := _QUERY.fullmatch(query)):
            return None
        now = time.monotonic()
        with self._lock:
            if poller in self._last_polled or len(self._last_polled) < MAX_POLLERS:
                self._last_polled[poller] = now
            known = self._known.get(poller) if now - self._looked_at < TRUSTED_SECONDS else None
        seen = int(asked[1])
        # A page that is ahead was drawn since the last look, or before a backup was restored.
        if known is None or seen > known.revision:
            return None
        return b"" if seen == known.revision else changed_pulse(path, known.revision).encode()

    def look(self) -> None:
        now = time.monotonic()
        with self._lock:
            self._last_polled = {
                poller: at for poller, at in self._last_polled.items() if now - at < REMEMBERED_SECONDS
            }
            pollers = list(self._last_polled)
        known = self._look_up(pollers, now)
        with self._lock:
            self._known, self._looked_at = known, now
            # Those who were turned away make room, so that made-up cookies cannot fill the list.
            for poller in pollers:
                if poller not in known:
                    del self._last_polled[poller]

    def _look_up(self, pollers: list[Poller], now: float) -> dict[Poller, _Known]:
        """Nobody learns of a change without being admitted anew after it."""
        before = {poller: self._known[poller] for poller in pollers if poller in self._known}
        newcomers = admit([poller for poller in pollers if poller not in before])
        admissions = {poller: known.admission for poller, known in before.items()} | newcomers
        counters = _counters({admission.campaign for admission in admissions.values()})

        def revision(admission: Admission) -> int | None:
            found = counters.get(admission.campaign)
            return revision_for(admission.role, *found) if found else None

        settled = {
            poller: known
            for poller, known in before.items()
            if revision(known.admission) == known.revision and now - known.admitted_at < ADMITTED_SECONDS
        }
        for poller, admission in (newcomers | admit(before.keys() - settled.keys())).items():
            if (number := revision(admission)) is not None:
                settled[poller] = _Known(admission, now, number)
        return settled

    @contextmanager
    def posted(self) -> Iterator[None]:
        stopping = threading.Event()
        threading.Thread(target=self._keep_looking, args=[stopping], name="lookout", daemon=True).start()
        try:
            yield
        finally:
            stopping.set()

    def _keep_looking(self, stopping: threading.Event) -> None:
        while not stopping.wait(LOOK_SECONDS):
            try:
                self.look()
            except Error as error:
                logger.info("Polls are left to the view for now: %s", error)
                connection.close()
        connection.close()


def _counters(campaigns: set[int]) -> dict[int, list[int]]:
    if not campaigns:
        return {}
    rows = Campaign.objects.filter(pk__in=campaigns, deleted_at=None).values_list(
        "pk", "public_revision", "players_revision", "gm_revision"
    )
    return {campaign: counters for campaign, *counters in rows}


def _poller(path: str, cookies: str) -> Poller | None:
    if not (address := _PATH.fullmatch(path)):
        return None
    if address[1].startswith(PUBLIC):
        return Poller(address[1], "")
    key = parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME, "")
    return Poller(address[1], key) if _SESSION_KEY.fullmatch(key) else None
