import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from operations.play.seats import leave, remove
from tests.support.cast import account, signed_in
from tests.support.pages import soup_of, text_of
from tribes.models import Campaign


def pulse_of(table, role):
    return soup_of(table.get(role, "board")).select_one("#pulse")


def poll(table, role):
    """Open the board, and return a function that polls as that page would."""
    url = "{data-poll}?seen={data-seen}".format_map(pulse_of(table, role).attrs)
    return lambda: table.clients[role].get(url)


def test_a_new_campaign_takes_a_name_and_one_click(db):
    page = signed_in("greta").post("/", {"name": "Rust and Thorns"}, follow=True)
    assert "Rust and Thorns" in text_of(page) and "Roll unrest" in text_of(page)
    assert account("greta").seats.get().role == "gm"


def test_a_private_full_capacity_is_where_the_watchers_start(db):
    signed_in("greta").post("/", {"name": "Valley", "full_capacity": 137})
    assert Campaign.objects.get().watcher_force.capacity == 137


@pytest.mark.parametrize("capacity", ["0", "lots", "10001"])
def test_a_bad_capacity_is_refused_and_the_name_is_kept(db, capacity):
    page = signed_in("greta").post("/", {"name": "Valley", "full_capacity": capacity})
    assert page.status_code == 422 and soup_of(page).select_one("[name=name]")["value"] == "Valley"
    assert not Campaign.objects.exists()


def test_the_board_says_who_is_awaited(planning):
    planning.ready(planning.pia)
    assert "Waiting for paul and greta." in text_of(planning.get("spectator", "board"))
    assert "Waiting for paul and you." in text_of(planning.get("gm", "board"))


def test_a_renamed_cell_keeps_its_name_as_text(table):
    table.post("player", "rename-cell", "reptile-1", name="<b>Scales</b>")
    table.roll_unrest()
    board = table.get("player", "board")
    assert "<b>Scales</b>" in text_of(board) and b"<b>Scales" not in board.content


def test_two_living_cells_cannot_share_a_name(table):
    page = table.post("player", "rename-cell", "reptile-1", name="thistle")
    assert page.status_code == 422 and "already called" in text_of(page)


def test_a_poll_answers_204_until_something_changes(table):
    again = poll(table, "player")
    assert again().status_code == 204
    table.roll_unrest()
    drawn = pulse_of(table, "player")
    assert again().json() == {"revision": int(drawn["data-seen"])}
    assert "Waiting for" in drawn["data-announce"]


def test_a_poll_does_not_stir_when_the_other_side_plans(planning):
    gm, spectator = poll(planning, "gm"), poll(planning, "spectator")
    planning.order("purge", "ape", "reptile-1")
    assert gm().status_code == 204
    player = poll(planning, "player")
    planning.watch("patrol", "ape")
    assert (player().status_code, spectator().status_code, gm().status_code) == (204, 204, 200)


def test_an_outsider_cannot_poll_with_a_members_address(table):
    url = pulse_of(table, "player")["data-poll"]
    assert table.clients["outsider"].get(url).status_code == 404


def test_the_boards_queries_do_not_grow_with_cells_or_rounds(table):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            table.get("player", "board")
        return len(captured)

    table.play_round()
    table.roll_unrest()
    table.order("reconnaissance", "ape", "players")
    queries()
    early = queries()
    table.play_round()
    for tribe in ("dog", "ape", "rat", "rabbit", "rabbit", "cat"):
        table.play_round(("recruitment", tribe, "players"))
    table.roll_unrest()
    for cell in table.position.cells:
        table.order("reconnaissance", "ape", cell)
    queries()
    assert queries() == early


def test_the_gm_ends_the_campaign_and_only_then_reveals_all(table):
    table.post("gm", "reveal-all", sure="on")
    assert "Capacity" not in text_of(table.get("player", "board"))
    table.post("gm", "end")
    assert "The campaign has ended." in text_of(table.get("player", "board"))
    table.post("gm", "reveal-all", sure="on")
    assert "Capacity 100" in text_of(table.get("player", "board"))


def test_the_campaign_page_shows_each_role_only_what_it_may_open(planning):
    counts = []
    for role in ("gm", "player", "spectator"):
        links = [link["href"] for link in soup_of(planning.get(role, "campaign")).select("#usual a, #more a")]
        assert {planning.clients[role].get(link, follow=True).status_code for link in links} == {200}
        counts.append(len(links))
    assert counts[0] > counts[1] > counts[2]


def test_a_removed_player_is_told_so_and_an_outsider_nothing(table):
    remove(table.gm, table.pia.number)
    page = table.get("player", "board")
    assert page.status_code == 404 and "You have been removed from this campaign" in text_of(page)
    assert "You have been removed from Paradise Valley" in text_of(table.clients["player"].get("/"))
    assert "removed" not in text_of(table.get("outsider", "board"))
    leave(table.paul)
    assert "You have left" in text_of(signed_in("paul").get(table.url("board")))
    assert "Paradise Valley" not in text_of(signed_in("paul").get("/"))
