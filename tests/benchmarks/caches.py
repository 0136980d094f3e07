"""The CPU time that each use of the cache saves a usual table: six people, 25 cells and twelve rounds."""

from statistics import median
from time import process_time

import msgspec

from insurgency.rules import DEFAULT_RULESET
from insurgency.rules.editions import with_full_capacity
from operations.features.advisors.forecast.reading import length
from operations.features.advisors.solo.reading import judging
from operations.features.exports import book
from operations.features.story.chronicle.services import write_story
from operations.features.story.tale.reading import tales
from operations.play import corrections
from operations.state.scene import Scene
from operations.web.exports import views
from operations.web.play import valley
from tests.corrections.support import correct
from tests.support.cast import Table
from tribes.viewers import Viewer

from .measure import report

HOMES = ("dog", "ape", "cat", "rat", "rabbit")
STORY = ("The *badgers* went out by night and came back. " * 8 + "\n\n") * 4
# Each use has the number of times that it is reused after a change, which all six phones redraw.
USES = {
    valley.drawn_map_of: 5,
    valley.news_of: 5,
    book.draw: 1,
    views._workbook: 1,
    judging.judge: 1,
    tales._public_tale: 5,
    length._near_end: 1,
}


def usual_table():
    table = Table(ruleset=with_full_capacity(DEFAULT_RULESET, 1000))
    for number in range(1, 13):
        table.roll_unrest()
        while (cells := len(table.position.cells)) < 25:
            correct(table, corrections.add_cell, HOMES[cells % len(HOMES)])
        orders = [("spreading-the-word", home or "rabbit", key) for key, home in table.position.cells.items()]
        table.play_round(*orders, watchers=[("handouts", "ape")])
        for seat in (table.gm, table.pia):
            write_story(seat, number, f"{seat.name}, round {number}. {STORY}")
    table.roll_unrest()
    return table


def cpu_ms(make, campaign, *arguments):
    scene, began = Scene(Viewer.unseated(campaign)), process_time()
    make(scene, *arguments)
    return 1000 * (process_time() - began)


def main():
    table = usual_table()
    campaign, gm = table.campaign, Scene(Viewer.seated(table.gm)).afresh()
    question = msgspec.json.encode((length.present_start(gm), length.adopted_ruleset(campaign))).decode()
    arguments = {tales._public_tale: [gm.number - 1], length._near_end: [question]}
    for use, times in USES.items():
        given = campaign, *arguments.get(use, [])
        made, kept = (median(cpu_ms(way, *given) for _ in range(5)) for way in (use.__wrapped__, use))
        detail = f"{times} x ({made:.1f} - {kept:.1f}) ms"
        report(f"Milliseconds saved by {use.__name__}", times * (made - kept), at_least=20, detail=detail)
