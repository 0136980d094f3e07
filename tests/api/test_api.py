from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from operations.api.access import SeatRate
from operations.api.urls import api as description
from operations.features.missions.happenings import MissionStep
from operations.play import handover, keys, seats
from operations.play.campaigns import end_campaign, reveal_everything
from operations.play.real_dice import choose_real_dice
from tests.missions.playing import to_the_mission
from tests.seats.races import at_once
from tests.support.cast import Table
from tests.support.pages import soup_of
from tribes.models import RealDice, SeatKey

from .calls import Api

GM, PLAYER, SIDES, MEMBERS = {"gm"}, {"player"}, {"gm", "player"}, {"gm", "player", "spectator"}
CALLS = {
    ("GET", ""): (MEMBERS, None),
    ("GET", "/reports/{number}"): (MEMBERS, None),
    ("GET", "/log"): (MEMBERS, None),
    ("GET", "/talk/{room}"): (PLAYER, None),
    ("POST", "/talk/{room}"): (PLAYER, {"text": "Psst"}),
    **{("GET", path): (SIDES, None) for path in ("/plan", "/plan/suggestion", "/choices", "/mission")},
    ("PUT", "/plan"): (SIDES, {"orders": []}),
    ("POST", "/plan/reading"): (SIDES, {"orders": []}),
    **{("POST", path): (SIDES, None) for path in ("/unrest", "/ready")},
    ("POST", "/rolls"): (SIDES, {"notation": "2d6"}),
    ("POST", "/mission"): (SIDES, {"action": "note", "fields": {"text": "Hello"}}),
    ("POST", "/mission/undo"): (GM, {"length": 0}),
    ("GET", "/part"): (PLAYER, None),
    ("POST", "/part/answer"): (PLAYER, {"put_back": True}),
    ("POST", "/vote"): (PLAYER, {}),
    ("PUT", "/leaders"): (PLAYER, {"wanted": True}),
    ("POST", "/leaders/gift"): (PLAYER, {"cell": "badger-1", "to": "paul"}),
    ("PUT", "/cell-name"): (PLAYER, {"cell": "badger-1", "name": "Owl"}),
    ("PUT", "/away"): (PLAYER, {"back_on": None}),
    ("POST", "/news"): (PLAYER, None),
    ("POST", "/show-plan"): (PLAYER, None),
    ("POST", "/outcome"): (GM, {"verdict": "success"}),
    ("PUT", "/deadline"): (GM, {"deadline": None}),
    **{("POST", path): (GM, None) for path in ("/call-time", "/execution", "/records", "/pause", "/resume")},
    **{("POST", path): (GM, None) for path in ("/lock", "/unlock", "/resistance-ready")},
}


@pytest.fixture(autouse=True)
def _no_calls_counted():
    SeatRate.cache.clear()


@pytest.fixture
def pia(planning):
    return Api(planning.pia)


@pytest.fixture
def greta(planning):
    return Api(planning.gm)


def test_every_call_is_in_the_table(client):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    found = {(method.upper(), path.partition("{campaign_id}")[2]) for path in paths for method in paths[path]}
    assert found == set(CALLS)


@pytest.mark.postgres
def test_a_call_lets_in_only_its_roles_and_a_read_only_token_changes_nothing(planning):
    cast = {"gm": planning.gm, "player": planning.pia, "spectator": planning.sam}
    apis = {role: Api(seat) for role, seat in cast.items()}
    readers = [Api(seat, read_only=True) for seat in cast.values()]
    (outsider := Api(Table("Another").gm)).root = apis["gm"].root
    for (method, path), (who, body) in CALLS.items():
        call = method, path.format(number=1, room="players"), body
        codes = {}
        for role, api in apis.items():
            with transaction.atomic():
                codes[role] = api.refusal(*call)[1]
                transaction.set_rollback(True)
        assert {role for role, code in codes.items() if code != "other-seat"} == who, call
        assert outsider.refusal(*call) == (404, "not-found")
        if method != "GET" and path != "/plan/reading":
            assert {reader.refusal(*call) for reader in readers} == {(403, "read-only")}


def test_a_round_is_played_through_the_api(planning, pia, greta):
    valley = pia.ok("GET")
    assert (valley["round"], valley["phase"], valley["watchers"]) == (1, "planning", None)
    assert "order-cells" in valley["actions"] and len(valley["tribes"]) == 8
    best = max(pia.ok("GET", "/choices?cell=thistle")["choices"], key=lambda each: each["success"])
    sent = {"operation": best["operation"], "habitat": best["habitat"], "cells": ["Thistle"]}
    assert pia.ok("PUT", "/plan", {"orders": [sent]})["orders"][0].items() >= (sent | best).items()
    plan = pia.ok("PUT", "/plan", {"text": "- Players + Ember: Recon at Cats"})
    assert (
        pia.ok("PUT", "/plan", {"orders": plan["orders"]})
        == pia.ok("PUT", "/plan", {"text": plan["text"]})
        == plan
    )
    greta.ok("PUT", "/plan", {"text": "Patrol: Cat"})
    for api in (pia, Api(planning.paul), greta):
        api.ok("POST", "/ready")
    planning.work()
    assert greta.ok("POST", "/ready")["phase"] == "mission"
    assert pia.refusal("PUT", "/plan", {"text": ""}) == (409, "sealed")
    assert pia.ok("GET", "/mission")["order"]["operation"] == "reconnaissance"
    greta.ok("POST", "/outcome", {"verdict": "success"})
    assert greta.ok("GET", "/reports/1")["secret"]["watchers"][0]["name"] == "Patrol"
    greta.ok("POST", "/records")
    planning.work()
    report = pia.ok("GET", "/reports/1")
    assert (report["out"], report["operations"][0]["success"], report["secret"]) == (True, True, None)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"text": "Ember: Purge, Ape\nThistle: Dance, Ape"}, "unreadable-plan"),
        ({"orders": [{"operation": "purge", "habitat": "ape", "cells": ["Nobody"]}]}, "unknown-cell"),
        ({"orders": [{"operation": "purge", "habitat": "dog", "cells": ["players"]}] * 2}, "cell-busy"),
        ({"order": []}, "invalid"),
        ({"text": "Ember: Purge, Ape // \ud800"}, "invalid"),
        ({}, "invalid"),
    ],
)
def test_a_bad_plan_is_refused_whole(planning, pia, body, code):
    kept = planning.order("purge", "dog", "players")
    assert pia.refusal("PUT", "/plan", body) == (422, code)
    assert planning.plan() == [kept]


def test_every_failure_is_json_with_a_code_and_a_detail(pia, client):
    responses = [
        client.get(pia.root),
        pia.call("GET", "/nothing"),
        pia.call("DELETE"),
        pia.client.put(f"{pia.root}/plan", "{", "application/json"),
        pia.call("PUT", "/plan", {"text": "x" * 3_000_000}),
        pia.call("POST", "/rolls", {"notation": "many"}),
    ]
    assert [response.status_code for response in responses] == [401, 404, 405, 400, 400, 422]
    assert all(response.json()["code"] and response.json()["detail"] for response in responses)


def test_real_dice_are_asked_for_by_their_labels(table):
    choose_real_dice(table.gm, RealDice.UNREST)
    api, before = Api(table.pia), table.position.tribes["dog"].insurgency
    due = api.call("POST", "/unrest").json()["data"]["dice"]
    api.ok("POST", "/unrest", {"faces": {each["label"]: [3] * each["count"] for each in due}})
    table.work()
    assert table.position.tribes["dog"].insurgency == before + 3


def test_the_gm_sets_a_deadline_and_pauses(pia, greta):
    greta.ok("PUT", "/deadline", {"deadline": (timezone.now() + timedelta(days=1)).isoformat()})
    assert greta.ok("POST", "/pause")["paused"] and pia.ok("GET")["deadline"] is None
    assert greta.ok("POST", "/resume")["deadline"]


def test_a_mission_action_keeps_the_defaults_that_it_leaves_out(greta):
    greta.ok("POST", "/mission", {"action": "kits", "fields": {"kits": ["armour"]}})
    (unit,) = greta.ok("POST", "/mission", {"action": "add-enemy", "fields": {"name": "Hound"}})["units"]
    assert unit["name"] == "Hound" and "describe" in [offer["action"] for offer in unit["offers"]]


def test_a_mission_action_refuses_a_misspelt_field_and_can_be_taken_back(greta):
    misspelt = {"action": "quick-pool", "fields": {"secert": True}}
    assert greta.refusal("POST", "/mission", misspelt) == (422, "invalid")
    length = greta.ok("POST", "/mission", {"action": "add-enemy"})["length"]
    assert greta.refusal("POST", "/mission/undo", {"length": length - 1})[1] == "stale"
    assert greta.ok("POST", "/mission/undo", {"length": length})["units"] == []


def test_the_briefing_tells_the_gm_alone_of_the_watchers_and_the_complication(planning, greta, pia):
    to_the_mission(planning)
    whole, theirs = (api.ok("GET", "/mission")["briefing"] for api in (greta, pia))
    assert whole["watchers"]["title"] == "Patrol" and whole["complication"]
    assert theirs == whole | {"watchers": None, "complication": []} and "triumph" in theirs["stakes"]


def test_a_cursor_gives_each_entry_once_even_when_secrets_open(planning, pia):
    def rest(cursor):
        entries = []
        while (page := pia.ok("GET", f"/log?limit=7&cursor={cursor}"))["entries"]:
            entries, cursor = entries + page["entries"], page["cursor"]
        return entries, cursor

    planning.play_round(watchers=[("patrol", "ape")])
    first, cursor = rest("0.0.0")
    assert {entry["audience"] for entry in first} == {"all"} and cursor == f"{len(first)}.0.0"
    end_campaign(planning.gm)
    reveal_everything(planning.gm)
    assert sorted(map(str, first + rest(cursor)[0])) == sorted(map(str, rest("0.0.0")[0]))


@pytest.mark.django_db(transaction=True)
def test_a_roll_that_is_sent_again_with_its_key_is_rolled_once():
    table, answers = Table(), []
    api, call = Api(table.pia), ("POST", "/rolls", {"notation": "20d20"})
    at_once(lambda _: answers.append(api.ok(*call, **{"Idempotency-Key": "one"})), range(3))
    assert len(table.happenings(MissionStep)) == 1 and answers == [answers[0]] * 3
    assert answers[0]["total"] == sum(answers[0]["faces"])
    assert api.refusal("POST", "/ready", **{"Idempotency-Key": "one"}) == (409, "key-reused")
    assert api.ok(*call) != answers[0]


def test_a_token_is_shown_once_and_stored_hashed(table):
    table.post("player", "seat-keys", label="My script", read_only="on")
    token = soup_of(table.get("player", "table")).select_one("#new-token")["value"]
    assert token not in table.get("player", "table").text + str(SeatKey.objects.values())
    assert keys.find_token(token).read_only
    table.post("player", "seat-keys", revoke=SeatKey.objects.get().secret)
    assert keys.find_token(token) is None


def test_a_refused_key_leads_to_the_top_of_the_page_where_the_cause_is_shown(table):
    assert table.post("player", "seat-keys", number="1").url == table.url("table")


def test_a_token_dies_with_its_seat_or_its_role(table):
    apis = [Api(seat) for seat in (table.gm, table.sam, table.pia)]
    seats.remove(table.gm, table.pia.number)
    handover.hand_over_gm_seat(table.gm, table.sam.number)
    assert [api.refusal("GET") for api in apis] == [(401, "no-token")] * 3


def test_a_seat_that_calls_too_often_is_told_to_wait(pia, greta, monkeypatch):
    monkeypatch.setattr(description.throttle, "num_requests", 2)
    *_, last = (pia.call("GET") for _ in range(3))
    assert (last.status_code, last.json()["code"]) == (429, "too-many-calls") and int(
        last["Retry-After"]
    ) <= 61
    greta.ok("GET")
