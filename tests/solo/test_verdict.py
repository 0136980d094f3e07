from tests.history.saga import loaded
from tests.support.pages import soup_of

from .support import ending_at, solo_table


def test_a_player_who_rolled_nothing_is_not_told_of_poor_dice_after_a_raid(db, monkeypatch):
    ending_at(monkeypatch, ("time", 1))
    solo = solo_table()
    drafts = solo.round.watcher_operations
    drafts.exclude(pk=drafts.first().pk).delete()
    cell, home = next((cell, home) for cell, home in solo.position.cells.items() if home)
    drafts.update(type="raid", habitat=home)
    with loaded(danger=1):
        solo.ready(solo.pia)
    solo.catch_up()
    assert cell not in solo.position.cells
    told = soup_of(solo.get("player", "board")).select_one("#luck-and-skill")
    assert "there is no luck to judge" in told.text and "You rolled no dice" in told.text
    assert not told.select("meter[aria-label=Luck]")
