import json
from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse

from operations.features.checking.fairness.verification import verify
from operations.features.setting_up.tribe_tables.grid import Unreadable
from tests.support.cast import signed_in
from tests.support.pages import soup_of
from tribes.models import Campaign

from .kin import reading_of

FIGURES = {1: (5, 45), 2: (9, 47), 4: (17, 44)}
LAYOUTS = {
    "across": "Round {n} | Dog Tribe | Ape Tribe |\nPopulation | 200 | 180 |\n"
    "Insurgency | {a} | {b} |\nCells | 0 | 1 |\n",
    "down": "Round {n}\nTribe;Population;Insurgency;Cells\nDog;200;{a};0\nApe;180;{b};1\n",
    "titled": "**Runde {n}:**\nStamm\tHunde\tAffen\nBevölkerung\t200\t180\nAufruhr\t{a}\t{b}\nZellen\t0\t1\n",
    "bbcode": "[table][tr][td]Round {n}[/td][td]Population[/td][td]Insurgency[/td][/tr]"
    "[tr][td]Dog[/td][td]200[/td][td]{a}[/td][/tr][tr][td]Ape[/td][td]180[/td][td]{b}[/td][/tr][/table]\n",
}


def thread(layout="across", rounds=(1, 2, 4), between="\nI forgot to post round 3, sorry about that.\n\n"):
    return between.join(LAYOUTS[layout].format(n=n, a=FIGURES[n][0], b=FIGURES[n][1]) for n in rounds)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("how", [{}, {"between": ""}, {"rounds": (4, 2, 1)}, {"rounds": (1, 2, 2, 4, 1)}])
def test_the_last_round_is_the_opening_and_the_others_come_along(layout, how):
    reading = reading_of(thread(layout, **how))
    tables = [*reading.earlier, reading]
    assert {each.round: tuple(row.insurgency for row in each.tribes) for each in tables} == FIGURES
    assert [each.round for each in tables] == [1, 2, 4]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Round 2", "Round 1", "Round 1 has two tables"),
        ("Round 2", "Tribe", "name their rounds"),
        ("47", "many", "Line 10"),
    ],
)
def test_a_doubt_about_an_earlier_round_is_named(old, new, cause):
    with pytest.raises(Unreadable, match=cause):
        reading_of(thread(between="\nOn we go.\n\n").replace(old, new))


def test_the_command_prints_every_round_or_the_last(tmp_path):
    (file := tmp_path / "thread.txt").write_text(thread())

    def printed(*flags):
        call_command("read_table", file, *flags, stdout=(out := StringIO()), stderr=StringIO())
        return json.loads(out.getvalue())

    assert [each["round"] for each in printed("--all-rounds")] == [1, 2, 4]
    assert printed("--all-rounds")[-1]["tribes"] == printed()


@pytest.mark.parametrize(("start", "places"), [(4, [0, 1, 3]), (5, [1, 2, 4])])
def test_the_earlier_rounds_stand_in_the_charts_even_of_a_renamed_tribe(db, start, places):
    greta, url = signed_in("greta"), reverse("bring-table")
    page = soup_of(greta.post(url, {"text": thread(), "action": "read"}))
    sent = {
        field["name"]: field.get("value", "")
        for field in page.select("main input:not([type=checkbox], [type=radio], [type=file])")
    }
    assert sent["round"] == "4"
    greta.post(url, sent | {"action": "start", "name": "Old", "tribe-0-name": "Wolf", "round": start})
    campaign = Campaign.objects.get()
    history = soup_of(greta.get(reverse("charts", args=[campaign.pk])))
    wolf = json.loads(history.select_one("[data-figure]")["data-figure"])["data"][0]
    assert (wolf["name"], wolf["x"], wolf["y"]) == ("Wolf", places, [5, 9, 17])
    verify(campaign.pk)
