import re
from datetime import timedelta

import pytest
from django.utils import timezone
from msgspec.structs import replace

from operations.bot import playing
from operations.bot import team as commands
from operations.features.by_post.notices.services import nudge_the_awaited
from operations.models import Phase
from operations.models.orders import WrittenOrder
from operations.play.campaigns import rename_cell
from operations.play.leading import give_cell
from operations.play.planning import give_order, mark_ready
from operations.play.returning import be_away, keep_their_orders, put_back
from operations.reading.plans import sealed_lines
from tests.api.calls import Api
from tests.bot.asking import asker_for
from tests.support.pages import soup_of
from tribes.errors import Refused
from tribes.models import Role

from .support import leaders, marked, mission, scene_of, tap, team_of


def send(table, by, type, habitat, *cells):
    give_order(by, 1, Role.PLAYER, WrittenOrder(type, habitat, cells))


def in_days(days):
    return timezone.localdate() + timedelta(days=days)


def test_a_note_clears_no_mark_and_a_change_only_those_that_it_concerns(team):
    order = team.order("purge", "cat", "reptile-1", by=team.paul)
    team.ready(team.pia, team.paul, team.pat)
    team.change(team.pia, [replace(order, note="Careful")], [order])
    assert marked(team) == {"pia", "paul", "pat"}
    send(team, team.pia, "purge", "cat", "badger-1", "reptile-1")
    assert marked(team) == {"paul", "pat"}
    send(team, team.pia, "purge", "rat", "reptile-1")
    assert marked(team) == {"pat"}
    send(team, team.pia, "purge", "rat", "players")
    assert marked(team) == set()


def test_ready_is_refused_only_over_an_unseen_change_to_ones_own_part(team):
    send(team, team.pat, "purge", "cat", "reptile-1")
    mark_ready(team.pia, 1, revision=0)
    with pytest.raises(Refused, match="has just changed"):
        mark_ready(team.paul, 1, revision=0)


def test_ready_warns_once_of_ones_own_idle_cells(team):
    team.post("player", "ready", round=1, version=0, ready="on")
    assert marked(team) == set()
    assert "Without an order: Thistle. If" in team.get("player", "board").text
    team.post("player", "ready", round=1, version=0, ready="on")
    assert marked(team) == {"pia"}


def test_a_leader_is_told_once_and_puts_their_own_order_back(team, news):
    own = team.order("purge", "cat", "reptile-1", by=team.paul, note="Mine")
    tap(team, team.paul, stand=(own,))
    news()
    send(team, team.pia, "sabotage", "ape", "reptile-1")
    send(team, team.pat, "assault", "dog", "reptile-1")
    assert news() == {"paul": ["Your part of the plan has changed"]}
    assert [told.words for told in team_of(team, team.paul).replaced] == [
        "pat gave Ember an order: Assault · Dog."
    ]
    for _ in range(2):
        put_back(team.paul, 1)
    assert team.plan() == [own] and team.round.operations.get().standing
    assert not team_of(team, team.paul).replaced and not team_of(team, team.pat).replaced


def test_a_cell_that_is_put_back_rejoins_its_companions_or_is_idle_again(team):
    send(team, team.pia, "purge", "cat", "reptile-1")
    put_back(team.paul, 1)
    assert team.plan() == []
    joint = team.order("purge", "cat", "badger-1", "reptile-1", by=team.paul)
    send(team, team.pat, "assault", "dog", "reptile-1")
    put_back(team.paul, 1)
    assert team.plan() == [joint]


@pytest.mark.parametrize(
    "answer",
    [
        lambda team: keep_their_orders(team.paul, 1),
        lambda team: mark_ready(team.paul, 1),
        lambda team: send(team, team.paul, "purge", "rat", "reptile-1"),
        lambda team: send(team, team.pia, "", "", "reptile-1"),
    ],
)
def test_a_leader_is_no_longer_asked_once_the_matter_is_settled(team, answer):
    send(team, team.pia, "purge", "cat", "reptile-1")
    answer(team)
    assert not team_of(team, team.paul).replaced


def test_whoever_is_away_is_not_awaited_or_reminded_until_their_day(team, news, time_machine):
    time_machine.move_to(timezone.now())
    be_away(team.paul, in_days(5))
    news()
    time_machine.shift(timedelta(days=3))
    nudge_the_awaited(team.gm)
    assert set(news()) == {"greta", "pia"}
    give_cell(team.pat, "reptile-1", team.pat.number)
    team.ready(team.pia, team.pat, team.gm)
    team.keep_records()
    news()
    team.roll_unrest()
    assert set(news()) == {"greta", "pia"}
    time_machine.shift(timedelta(days=2))
    team.ready(team.pia, team.pat, team.gm)
    assert team.round.phase == Phase.PLANNING


def test_going_away_seals_a_round_that_waited_for_nobody_else(team):
    team.ready(team.pia, team.paul, team.gm)
    be_away(team.pat, in_days(2))
    team.work()
    assert team.round.phase.startswith("records")


def test_no_round_runs_by_itself_while_every_player_is_away(team):
    for seat in (team.pia, team.paul, team.pat):
        be_away(seat, in_days(2))
    team.ready(team.gm)
    assert team.round.phase == Phase.PLANNING


@pytest.mark.parametrize("day", ["2001-01-01", "9999-12-31", "soon"])
def test_an_absence_ends_within_the_coming_year(team, day):
    team.post("player", "be-away", back_on=day)
    assert not team.campaign.seats.exclude(away_until=None).exists()


def test_the_card_says_once_what_others_have_changed_and_who(team):
    team.post("player", "catch-up")
    team.play_round(("sabotage", "ape", "players"))
    team.roll_unrest()
    rename_cell(team.gm, "reptile-1", "Scales")
    team.order("purge", "cat", "reptile-1", by=team.paul)
    team.order("purge", "rat", "badger-1", by=team.pia)
    plan, valley, table = re.findall("<p>(.*?)</p>", team.post("player", "catch-up").text)
    assert plan == "paul gave Scales an order: Purge · Cat."
    assert valley == "Round 1: 1 of 1 operation succeeded. The Watchers were hurt."
    assert table == "Ember is now called Scales. (greta)"
    assert not team.post("player", "catch-up").text.strip()


def test_a_players_part_by_the_api(team):
    pia, paul = Api(team.pia), Api(team.paul)
    campaign = paul.ok("POST", "/ready")
    assert (campaign["ready"], pia.ok("GET")["ready"]) == (True, False)
    assert {cell["key"]: cell["leader"] for cell in campaign["cells"]} == {"players": None} | leaders(team)
    paul.ok("POST", "/vote", {"operation": "purge", "habitat": "rat"})
    pia.ok("PUT", "/plan", {"text": "Players: Recon at Cats\nEmber: Purge, Ape"})
    assert [told["cells"] for told in paul.ok("GET", "/part")["replaced"]] == [
        ["The players' cell"],
        ["Ember"],
    ]
    assert paul.ok("POST", "/part/answer", {"put_back": True})["idle_cells"] == ["Ember"]
    assert team.plan() == [mission("purge", "rat")]
    assert "paul changed the mission: Purge · Rat." in pia.ok("POST", "/news")["news"]
    assert pia.ok("PUT", "/away", {"back_on": str(in_days(3))})["seat"]["is_away"]
    assert pia.refusal("POST", "/leaders/gift", {"cell": "Thistle", "to": "greta"})[1] == "no-such-seat"
    assert Api(team.gm).refusal("GET", "/part") == (403, "other-seat")


def test_a_players_part_by_the_bot(team):
    pia, paul = asker_for(team.pia), asker_for(team.paul)
    assert "Proposed mission: Purge · Rat. Votes: paul" in commands.vote(paul, "Rat", "Purge", "").text
    playing.order(pia, "Ember", "Ape", "Sabotage", "")
    assert "pia gave Ember an order" in commands.news(paul).text
    commands.put_back(paul)
    assert "these have no order: Ember" in playing.ready(paul, True).text
    assert "pat: Scales" in commands.lead(paul, "ember", "Pat", "Scales", False).text
    with pytest.raises(Refused, match="Write the day"):
        commands.away(pia, "soon")
    commands.away(pia, str(in_days(3)))
    assert "Waiting for pat and greta" in playing.status(pia).text


def test_repeating_orders_covers_ones_own_part_first_and_the_rest_when_asked_again(team):
    team.play_round(
        ("spreading-the-word", "badger", "badger-1"), ("spreading-the-word", "reptile", "reptile-1")
    )
    team.roll_unrest()
    for cells in ([("badger-1",)], [("badger-1",), ("reptile-1",)]):
        team.post("player", "repeat-plan", side="player", round=2)
        assert [order.cells for order in team.plan()] == cells


def test_the_api_counts_what_others_have_said_since_a_remark(team):
    pia, paul = Api(team.pia), Api(team.paul)
    for speaker in (paul, paul, pia, paul):
        speaker.ok("POST", "/talk/players", {"text": "Who takes the cats?"})
    unread = [pia.ok("GET", f"/talk/players{query}")["unread"] for query in ("", "?read=1", "?read=4")]
    assert unread == [3, 2, 0]


def test_the_sealed_plan_is_listed_by_habitat_with_like_orders_on_one_line(team):
    team.order("purge", "badger", "badger-1")
    team.order("sabotage", "rat", "players")
    team.order("purge", "badger", "reptile-1")
    team.call_time()
    rows = soup_of(team.get("player", "board")).select("#sealed-plan li")
    assert [[part.text for part in row.select(".token small, .line-text > *")] for row in rows] == [
        ["×2", "Purge · Badger", "Thistle, Ember"],
        ["2", "Sabotage · Rat", "The players' cell"],
    ]
    home, away = (line.risk for line in sealed_lines(scene_of(team, team.pia), Role.PLAYER) if line.risk)
    assert home != away and f"≤{away} risk" in rows[0].text
