import pytest

from operations.features.by_post.talk.services import delete_remark, say
from operations.features.safekeeping.archive.document import Sight
from operations.features.safekeeping.archive.exporting import export
from operations.features.safekeeping.archive.importing import import_and_sit
from operations.play.campaigns import end_campaign, reveal_everything
from operations.reading.watches import changed, watch_of
from tests.support.cast import account
from tests.support.pages import soup_of
from tribes.errors import Refused
from tribes.viewers import Viewer


def remarks(table, role, **query):
    return [each.text for each in soup_of(table.get(role, "talk", **query)).select(".remarks li > p + p")]


@pytest.fixture
def talked(table):
    for role, room in (("gm", "gm"), ("player", "players"), ("spectator", "all")):
        table.post(role, "talk", item=room, text=f"<b>{room}</b>")
    return table


def test_a_sides_discussion_stays_its_own_even_when_all_is_revealed(talked):
    end_campaign(talked.gm)
    reveal_everything(talked.gm)
    assert remarks(talked, "gm") == ["<b>gm</b>", "<b>all</b>"]
    assert remarks(talked, "player") == ["<b>players</b>", "<b>all</b>"]
    assert remarks(talked, "spectator") == ["<b>all</b>"]


def test_a_remark_wakes_only_those_in_its_room_and_redraws_no_page(table):
    viewers = {seat.name: Viewer.seated(seat) for seat in table.campaign.seats.select_related("campaign")}
    watches = {name: watch_of(viewer, listens=True) for name, viewer in viewers.items()}
    say(table.pia, "players", "Psst")
    assert changed(list(watches.values())) == [watches["pia"], watches["paul"]]
    seen = viewers["pia"].revision
    assert table.get("player", "pulse", seen=seen, heard=0).json() == {"revision": seen, "heard": 1}
    assert table.get("gm", "pulse", seen=viewers["greta"].revision, heard=0).status_code == 204


def test_a_remark_is_deleted_by_its_author_or_in_the_common_room_by_the_gm(talked):
    with pytest.raises(Refused, match="only your own"):
        delete_remark(talked.paul, "players", 1)
    talked.post("player", "talk", item="players", delete=1)
    talked.post("gm", "talk", item="all", delete=1)
    assert not remarks(talked, "player")


def test_a_refused_remark_comes_back_with_the_reason(table):
    for number in range(30):
        say(table.pia, "all", f"No. {number}")
        say(table.paul, "all", "Yes")
    page = soup_of(table.post("player", "talk", item="all", text="One more"))
    assert "30 remarks a minute" in page.text and page.select("textarea")[1].text == "One more"
    assert remarks(table, "gm", room="all", before=3) == ["No. 0", "Yes"]


@pytest.mark.parametrize(
    ("sight", "rooms"), [(Sight.WHOLE, {"all", "gm", "players"}), (Sight.GM, {"all", "gm"})]
)
def test_an_archive_carries_the_rooms_of_its_copy(talked, sight, rooms):
    seat = import_and_sit(export(talked.id, sight), account("otto"))
    assert {remark.room for remark in seat.campaign.remarks.all()} == rooms
    assert say(seat, "gm", "Back again").number == 2


def test_a_remark_sent_again_with_its_key_is_posted_once(table):
    for key in ("one", "one", "two"):
        sent = {"item": "players", "text": "Yes"}
        reply = table.clients["player"].post(table.url("talk"), sent, headers={"Idempotency-Key": key})
        assert reply.status_code == 302
    assert remarks(table, "player") == ["Yes", "Yes"]
