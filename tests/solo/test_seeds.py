from random import Random

import pytest
from django.test import Client

from insurgency.rules import opening_position
from insurgency.scenarios import SCENARIOS
from operations.events.phases import GameSeedKept, SeedsKept, WatchersSealed
from operations.features.advisors.solo.game_seeds import GameSeed
from operations.features.advisors.solo.happenings import SoloScored
from operations.features.advisors.solo.reading.games import best_scores
from operations.features.checking.fairness.verification import verify
from operations.features.safekeeping.archive.exporting import export
from operations.features.safekeeping.archive.importing import import_and_sit
from operations.features.setting_up.houserules.scenarios import scenario
from operations.play.seats import add_seat
from operations.play.undoing import undo
from tests.support.cast import PASSWORD, account, signed_in
from tests.support.pages import soup_of, text_of
from tribes.errors import Refused
from tribes.models import Campaign, Role

from .support import ending_at, finish, on_screen, play, solo_table

CODE = "S9F1-JG2V-TJC0"


@pytest.mark.parametrize(
    "typed",
    [
        CODE.lower(),
        f" {CODE.replace('-', ' ')}\n",
        CODE.replace("-", ""),
        CODE.replace("-", " \N{EN DASH} "),
        CODE.replace("0", "o").replace("1", "l").replace("2", "Z").replace("V", "u"),
        "".join(chr(ord(sign) + 0xFEE0) for sign in CODE),
        f"https://example.org/solo/shared/?seed={CODE}",
        f"Beat this then: “{CODE}”. I got 1450!",
    ],
)
def test_a_seed_is_read_however_it_is_typed_or_pasted(typed):
    assert GameSeed.read(typed).code == CODE


def test_every_slip_and_swap_in_a_seed_is_noticed():
    signs = GameSeed.read(CODE).signs
    slips = {signs[:n] + other + signs[n + 1 :] for n in range(12) for other in "0123456789ABCDEFGHSXYÄ"}
    swaps = {signs[:n] + signs[n + 1] + signs[n] + signs[n + 2 :] for n in range(11)}
    for typed in (slips | swaps) - {signs}:
        with pytest.raises(Refused, match="typing error"):
            GameSeed.read(typed)
    with pytest.raises(Refused, match="this has 11"):
        GameSeed.read(CODE[:-1])


@pytest.mark.parametrize("name", SCENARIOS)
def test_openings_differ_and_add_up_to_the_scenarios(name):
    def sums(ruleset):
        habitats = ruleset.rules.habitats
        return [
            sum(getattr(each, value) for each in habitats) for value in ("population", "insurgency", "cells")
        ]

    openings = [GameSeed.drawn(name, Random(number)).opening(scenario(name)) for number in range(20)]
    assert len({each.rules.habitats for each in openings}) == 20
    assert len({frozenset(opening_position(each.rules).cells) for each in openings}) > 8
    assert all(sums(each) == sums(scenario(name)) for each in openings)


def test_a_seed_gives_the_same_game_in_every_release_and_on_every_server(db, settings):
    settings.SECRET_KEY = "another server's"
    solo = solo_table(code=CODE)
    play(solo)
    found = (
        solo.campaign.editions.get().ruleset.watchers.full_capacity,
        [tribe.insurgency for _key, tribe in sorted(solo.position.tribes.items())][:6],
        sorted((order.type, order.habitat) for order in solo.happenings(WatchersSealed)[0].orders),
    )
    assert found == (
        170,
        [54, 26, 10, 31, 66, 11],
        [("abductions", "dog"), ("handouts", "bear"), ("handouts", "rabbit")],
    )


def test_a_friend_faces_the_game_whose_seed_was_secret_until_its_end(db, monkeypatch, settings):
    def course(solo):
        return solo.position, solo.capacity, solo.happenings(SeedsKept), solo.happenings(WatchersSealed)

    ending_at(monkeypatch, ("time", 2))
    first = solo_table(capacity=None)
    (kept,) = first.happenings(GameSeedKept)
    play(first)
    first.catch_up()
    for page in ("board", "chronicle", "dice", "download-archive"):
        shown = first.get("player", page).getvalue().decode(errors="replace")
        assert kept.code not in shown and kept.key not in shown
    message = on_screen(finish(first), "#challenge")
    link = message.split()[-1]
    assert on_screen(first, "#seed") == kept.code
    assert f"Standard · {first.happenings(SoloScored)[0].total} points Can you beat that?" in message

    settings.SECRET_KEY = "another server's"
    assert "Play this game" in text_of(signed_in("paul").get(link)) and Campaign.objects.count() == 1
    second = solo_table(code=message, player="paul")
    play(second)
    play(second)
    assert course(second) == course(first) and verify(first.id) and verify(second.id)
    assert second.happenings(SoloScored) and best_scores(account("paul")) == {}
    assert verify(import_and_sit(export(second.id), account("greta")).pk)


def test_a_seed_that_was_played_before_is_marked_and_never_a_best(db, monkeypatch):
    ending_at(monkeypatch, ("time", 1))
    first, again = (finish(solo_table(code=CODE)) for _game in range(2))
    (scored,) = first.happenings(SoloScored)
    assert "Shared seed" in on_screen(first, "#the-end") and "Seed played before" in on_screen(
        again, "#the-end"
    )
    assert f"Your first score with it was {scored.total}." in on_screen(again, "#best")
    assert "points · Seed played before Can you" in on_screen(again, "#challenge")
    assert best_scores(account("pia")) == {} == best_scores(account("pia"), assisted=True)


@pytest.mark.parametrize(
    "change",
    [
        lambda solo: (undo(solo.pia, "phase", solo.campaign.step), solo.roll_unrest()),
        lambda solo: add_seat(solo.campaign, account("greta"), Role.GM),
    ],
)
def test_after_an_undo_or_with_a_gm_the_seed_foretells_no_later_round(db, change):
    known, changed = solo_table(code=CODE), solo_table(code=CODE)
    play(known)
    change(changed)
    play(changed)
    if changed.round.number == 1:
        changed.gm = changed.campaign.seats.get(role=Role.GM)
        changed.mission()
        changed.work()
    assert changed.round.number == 2
    assert known.happenings(SeedsKept)[-1] not in changed.happenings(SeedsKept)


def test_a_mistyped_seed_is_shown_again_with_its_cause_and_a_right_one_starts_its_game(db):
    client = signed_in("pia")
    page = soup_of(client.get("/solo/shared/", {"seed": "<b>S123"}))
    assert (
        "this has 5" in page.select_one("#seed-error").text
        and page.select_one("#typed-seed")["value"] == "<b>S123"
    )
    assert "Shared seed" in text_of(client.post("/solo/", {"seed": CODE}, follow=True))


def test_a_friend_who_is_not_signed_in_is_told_what_the_link_is_and_how_to_play(db):
    client, link = Client(), f"/solo/shared/?seed={CODE}"
    page = soup_of(client.get(link))
    assert CODE in page.main.text and "No account here?" in page.main.text
    sign_in = page.select_one("main .primary")["href"]
    assert client.post(sign_in, {"username": account("paul").username, "password": PASSWORD}).url == link


def test_a_server_that_only_its_own_computer_reaches_shares_the_seed_without_a_link(db):
    solo = solo_table(code=CODE)
    page = soup_of(solo.clients["player"].get(solo.url("board"), headers={"Host": "localhost"}))
    message = page.select_one("#challenge").text
    assert "http" not in message and GameSeed.read(message).code == CODE
