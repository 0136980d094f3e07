"""Nobody can tell a server with the cache from one without."""

import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from io import BytesIO
from random import Random
from unittest.mock import patch
from zipfile import ZipFile

import pytest
import time_machine
from cachetools import LRUCache
from django.utils import timezone

from operations.features.by_post.deadlines.services import pause, set_deadline, start_the_clock
from operations.features.story.chronicle.services import write_story
from operations.models import Phase
from operations.play import corrections
from operations.play.campaigns import rename_cell
from operations.state.reusing import MAX_BYTES, cached
from operations.state.scene import Scene
from tests.corrections.support import correct, undo
from tests.history.saga import reveal
from tests.support.cast import signed_in
from tests.support.pages import soup_of, without_tokens
from tribes.errors import Refused
from tribes.models import Account, Campaign
from tribes.viewers import Viewer

UNCACHED = patch("operations.state.reusing._entries", LRUCache(maxsize=0))
PEOPLE = ("greta", "pia", "paul", "sam")
ZONES = ("Asia/Tokyo", "America/Los_Angeles")
PAGES = ("board", "table-screen", "chronicle-file", "print-chronicle", "history-xlsx")


def test_each_reader_sees_the_deadline_in_their_own_zone(planning):
    for name, zone in zip(("greta", "pia"), ZONES, strict=True):
        Account.objects.filter(username=name).update(time_zone=zone)
    deadline = (timezone.now() + timedelta(days=2)).replace(hour=3, minute=17)
    set_deadline(planning.gm, 1, deadline)
    news = [soup_of(planning.get(role, "board")).select_one("#latest").text for role in ("gm", "player")]
    assert "12:17" in news[0] and "12:17" not in news[1] and ":17" in news[1]


def test_a_cache_that_is_full_of_large_values_drops_those_used_longest_ago(planning):
    made = []

    @cached
    def book(_scene, number):
        made.append(number)
        return Random(number).randbytes(MAX_BYTES * 2 // 5)

    scene = Scene(Viewer.seated(planning.gm)).afresh()
    for number in (1, 2, 1, 3, 1, 3, 2):
        book(scene, number)
    assert made == [1, 2, 3, 2]


def forget_what_functions_remember():
    """An `lru_cache` is only right for a function that reads nothing but its arguments."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("tribes.", "operations.")):
            for each in vars(module).values():
                # A cache without a size holds the product's own files, and no campaign's data.
                if "cache_info" in vars(type(each)) and each.cache_info().maxsize:
                    each.cache_clear()


def shown(response):
    if "spreadsheet" not in response["Content-Type"]:
        return without_tokens(response)
    workbook = ZipFile(BytesIO(response.content))
    return [workbook.read(name) for name in workbook.namelist() if name.startswith("xl/")]


def test_a_database_that_repeats_a_revision_is_not_answered_from_the_cache(planning):
    restored = planning.campaign.public_revision
    for name in ("Before the restore", "After the restore"):
        Campaign.objects.update(public_revision=restored)
        rename_cell(planning.pia, "players", name)
        assert name in soup_of(planning.get("player", "board")).select_one("#cell-records").text


def test_pages_that_ask_at_the_same_moment_make_a_value_once(planning):
    first, second = (Scene(Viewer.unseated(planning.campaign)) for _ in range(2))
    # The other thread cannot see this test's transaction, so its scene reads what it needs beforehand.
    assert second.last_event_at
    made, meanwhile = [], []

    @cached
    def costly(scene):
        made.append(scene)
        if len(made) == 1:
            meanwhile.append(pool.submit(costly, second))
            wait(meanwhile, timeout=0.2)
        return "the map"

    with ThreadPoolExecutor(1) as pool:
        assert (costly(first), meanwhile[0].result(), len(made)) == ("the map", "the map", 1)


def move_on(table):
    moves = {
        Phase.INSURGENCY: table.roll_unrest,
        Phase.PLANNING: table.call_time,
        Phase.MISSION: table.mission,
    }
    moves.get(table.round.phase, table.keep_records)()


def moves(table, random, clock):
    def words():
        return f"mole {random.randrange(1000)}"

    return [
        *[lambda: move_on(table)] * 5,
        lambda: table.order("sabotage", "rat", random.choice(sorted(table.position.cells))),
        lambda: table.watch("patrol", random.choice(["rat", "ape"])),
        lambda: table.ready(table.pia),
        lambda: rename_cell(table.pia, "players", words()),
        lambda: write_story(random.choice([table.gm, table.pia]), 1, words(), own_side=random.random() < 0.7),
        lambda: set_deadline(table.gm, table.round.number, timezone.now() + timedelta(hours=1)),
        lambda: correct(table, corrections.add_cell, "dog"),
        lambda: (start_the_clock if table.campaign.clock_held else pause)(table.gm),
        lambda: clock.shift(timedelta(hours=2)),
        lambda: undo(table),
    ]


@pytest.mark.long
def test_a_random_walk_reads_the_same_with_the_cache_and_without(table):
    random, clients = Random(1), {name: signed_in(name) for name in PEOPLE}
    pages = [table.url(page) for page in PAGES] + [table.url("chronicle") + "?q=mole"]

    def compare(page):
        """Readers come back in other languages and zones, so that most find a value that is nearly right."""
        for name in random.choices(PEOPLE, k=3):
            Account.objects.filter(username=name).update(
                language=random.choice(["en", "de"]), time_zone=random.choice(ZONES)
            )
            with_cache = clients[name].get(page, follow=True)
            forget_what_functions_remember()
            with UNCACHED:
                without = clients[name].get(page, follow=True)
            assert with_cache.status_code == 200
            assert shown(with_cache) == shown(without), (name, page)

    with time_machine.travel(datetime.now(UTC), tick=False) as clock:
        for _step in range(30):
            with suppress(Refused):
                random.choice(moves(table, random, clock))()
            latest_report = table.url("round", table.campaign.round_number - 1)
            reports = [latest_report] * (table.campaign.round_number > 1)
            compare(random.choice([pages[0], *pages, *reports]))
        assert table.campaign.round_number > 1
        reveal(table)
        for page in (*pages, table.url("round", 1)):
            compare(page)
