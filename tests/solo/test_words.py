"""Someone who plays alone is never told of a GM, of "the players" or of teammates."""

import io
import re
import zipfile
from importlib import import_module

import pytest
from django.apps import apps

from operations.features.advisors.solo import services
from operations.models import Phase
from operations.play.campaigns import rename_cell
from operations.web.guidance.views import TERMS
from tests.history.saga import loaded
from tests.secrecy.routes import ROUTES, address, in_campaign

from .support import ending_at, play, solo_table

pytestmark = pytest.mark.django_db

OTHERS = {
    "en": r"\bGMs?\b|game ?master|\b[Tt]he (other )?players\b|\b[Pp]layers(?:'|’|&#x27;|&#39;)"
    r"|Players:|[Tt]eammate",
    "de": r"\bSL\b|Spielleit|\b[Dd](ie|e[nr]) Spielenden|Spielerzelle"
    r"|\b([Dd]ie|der|den) Spieler|Spieler:|Mitspiel",
}
PAGES = [n for n, r in ROUTES.items() if r.method == "get" and in_campaign(n) and not callable(r.args)]
AT_THE_END = (
    "board manage debrief chronicle chronicle-file round history tribes-and-cells history-xlsx archive"
)


def words_of(response):
    body = response.getvalue()
    if body.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(body)) as packed:
            body = b" ".join(map(packed.read, packed.namelist()))
    return re.sub(r"(?s)<style.*?</style>", "", body.decode(errors="replace"))


@pytest.mark.long
@pytest.mark.parametrize("language", OTHERS)
def test_no_page_of_a_solo_game_speaks_of_other_people(monkeypatch, language):
    def read(name, url):
        text = words_of(solo.clients["player"].get(url))
        for match in re.finditer(OTHERS[language], text):
            found.setdefault(" ".join(text[max(0, match.start() - 50) : match.end() + 40].split()), name)

    def look(names):
        for name in names:
            for query in ("", *ROUTES[name].queries):
                read(name, f"{address(solo, name, 'player')}?{query}")

    found = {}
    ending_at(monkeypatch, ("no-cells", 2), ("time", 2))
    solo = solo_table()
    solo.clients["player"].cookies["django_language"] = language
    solo.order("assault", "ape", max(solo.position.cells.keys() - {"players"}))
    look(["board", "copy-round"])
    for term in ("map", *TERMS):
        read(term, solo.url("explain", term))
    # The other cell is lost, so that the pages have someone to mourn.
    with loaded(danger=1):
        play(solo)
    for beat in range(6):
        read("telling", f"{solo.url('board')}?round=1&beat={beat}")
    services.choose_missions(solo.pia, played_out=True)
    solo.catch_up()
    play(solo, ("assault", "bear", "players"))
    assert solo.round.phase == Phase.MISSION
    look(name for name in PAGES if not name.endswith(("-png", "-picture")))
    solo.post("player", "enter-outcome", step=solo.campaign.step, verdict="triumph")
    solo.work()
    solo.catch_up()
    look(AT_THE_END.split())
    for cell in solo.campaign.cells.all():
        read("cell", solo.url("cell", cell.key))
    assert solo.campaign.revealed and not found, "\n".join(
        f"{name}: {words}" for words, name in found.items()
    )


def test_the_own_cell_gets_its_name_back():
    solo = solo_table()
    for name in ("Foxes", ""):
        rename_cell(solo.pia, "players", name)
    assert solo.campaign.cells.get(key="players").name == "Your cell"


def test_an_older_solo_game_gets_the_name_and_a_table_with_a_gm_does_not(table):
    solo = solo_table()
    solo.campaign.cells.filter(key="players").update(name="")
    # Release 1.0 logged no such event.
    solo.campaign.events.filter(kind="solo-started").delete()
    import_module("operations.migrations.0017_mission_label_and_own_cell").name_the_own_cells(apps, None)
    assert [each.campaign.cells.get(key="players").name for each in (solo, table)] == ["Your cell", ""]
