"""Live refreshes share the bulk of the board within a role, and with no one else."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.cast import Table, signed_in
from tests.support.pages import soup_of
from tribes.models import Account, Campaign, Tribe


def standing(client, path, live=True):
    page = client.get(path, headers={"X-Live": "1"} if live else {})
    return str(soup_of(page).select_one(".board"))


def test_every_reader_is_refreshed_to_what_a_reload_would_show(planning):
    planning.order("purge", "ape", "reptile-1")
    planning.watch("patrol", "ape")
    Account.objects.filter(username="paul").update(language="de")
    board, other = planning.url("board"), Table("Another valley", seed=2)
    # So that nothing but the role and the campaign tell these readers apart.
    Campaign.objects.update(public_revision=7, players_revision=0, gm_revision=0)
    readers = [
        *((planning.clients[role], board) for role in ("gm", "player", "spectator")),
        (planning.clients["gm"], f"/campaigns/{planning.id}-spectator/"),
        (signed_in("paul"), board),
        (planning.clients["player"], other.url("board")),
    ]
    refreshed = [standing(*reader) for reader in readers]
    assert refreshed == [standing(*reader, live=False) for reader in readers]
    assert len(set(refreshed)) == len(readers)


def test_the_second_player_to_refresh_costs_fewer_queries(planning):
    def queries(name):
        client = signed_in(name)
        with CaptureQueriesContext(connection) as captured:
            standing(client, planning.url("board"))
        return len(captured)

    assert queries("pia") - queries("paul") >= 5


def test_a_refresh_shows_the_newest_change(planning):
    reader = planning.clients["player"], planning.url("board")
    assert "Purge" not in standing(*reader)
    planning.order("purge", "ape", "reptile-1")
    assert "Purge" in standing(*reader)


def test_a_reload_is_always_read_from_the_database(planning):
    reader = planning.clients["player"], planning.url("board")
    standing(*reader)
    Tribe.objects.filter(key="ape").update(population=987)
    assert "987" in standing(*reader, live=False)


@pytest.mark.parametrize("name", ["board", "plan", "execution", "table-screen"])
def test_a_refresh_has_every_live_region_of_the_page(planning, name):
    def regions(**headers):
        page = planning.clients["gm"].get(planning.url(name), headers=headers, follow=True)
        return [region["id"] for region in soup_of(page).select("[data-live], #pulse")]

    assert regions(X_Live="1") == regions() != []
