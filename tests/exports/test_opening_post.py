from datetime import timedelta
from io import BytesIO

from django.urls import reverse
from django.utils import timezone
from PIL import Image

from insurgency.rules import Ending
from operations.features.by_post.deadlines.services import set_deadline
from operations.features.setting_up.houserules.pictures import set_picture
from operations.features.story.chronicle.services import allow_embedding, set_public_link
from operations.play.revising import revise_disinformation
from tests.endings.test_in_play import table_with
from tests.planning.test_as_text import read
from tests.support.pages import soup_of
from tests.tribe_tables.kin import reading_of


def test_the_opening_post_has_all_that_a_player_needs_and_reads_back(db):
    planning = table_with(Ending("time", 9), Ending("population", 500), Ending("uprising", 4))
    planning.roll_unrest()
    set_deadline(planning.gm, 1, timezone.now() + timedelta(days=2))
    revise_disinformation(planning.gm, {"disinformation": False}, {"disinformation": True}, "A slip")
    page = soup_of(planning.get("gm", "copy-round", 1))
    for name in ("markdown", "bbcode", "phpbb"):
        post = page.select_one(f"#post-{name}").text
        assert all(
            part in post
            for part in ("Deadline:", "Reptile: Ember", "Disinformation bonus", "Pinpoint Attack")
        )
        assert {row.name.lower(): row.insurgency for row in reading_of(post).tribes} == {
            key: t.insurgency for key, t in planning.position.tribes.items()
        }
        (example,) = read(planning, post.partition("For example: ")[2].partition("\n")[0])
        assert len(example.cells) == 2


def test_the_map_is_saved_as_a_picture_with_its_own_ground(table):
    def corner():
        picture = Image.open(BytesIO(table.get("spectator", "map-png").content))
        assert (picture.format, picture.size) == ("PNG", (1000, 1000))
        return picture.convert("RGB").getpixel((5, 5))

    red, _, blue = corner()
    assert red > blue
    Image.new("RGB", (64, 64), "blue").save(file := BytesIO(), "PNG")
    set_picture(table.gm, BytesIO(file.getvalue()))
    red, _, blue = corner()
    assert blue > 3 * red


def test_the_public_table_screen_alone_can_be_embedded_and_only_while_the_gm_allows_it(table):
    def embeddable():
        public = f"public-{table.campaign.public_token}"
        pages = {(name, ref) for name in ("table-screen", "board", "history") for ref in (public, table.id)}
        got = {page: table.clients["gm"].get(reverse(page[0], args=[page[1]])).headers for page in pages}
        free = [
            page
            for page, h in got.items()
            if "X-Frame-Options" not in h or "frame-anc" not in h["Content-Security-Policy"]
        ]
        return [(name, ref == public) for name, ref in free]

    set_public_link(table.gm, True)
    assert not embeddable()
    allow_embedding(table.gm, True)
    assert embeddable() == [("table-screen", True)]
    set_public_link(table.gm, False)
    set_public_link(table.gm, True)
    assert not embeddable()
