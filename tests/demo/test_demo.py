import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from operations.models import Phase
from tests.support.cast import signed_in
from tests.support.pages import text_of
from tribes.models import Campaign
from tribes.positions import load_position


def demo(*arguments):
    out = StringIO()
    call_command("demo", "--json", *arguments, stdout=out)
    return json.loads(out.getvalue())


@pytest.mark.parametrize("rounds", [0, 3])
def test_the_demo_leaves_the_next_round_in_planning(db, rounds):
    made = demo("--rounds", str(rounds))
    last = Campaign.objects.get(pk=made["campaign"]).rounds.last()
    assert (last.number, last.phase) == (rounds + 1, Phase.PLANNING)


def test_the_printed_sign_ins_open_each_side(db):
    made = demo("--rounds", "2", "--capacity", "7331")
    for sign_in, sees in [(made["gm"], True), *((player, False) for player in made["players"])]:
        client = Client()
        client.post("/accounts/login/", sign_in)
        board = client.get(made["path"])
        assert board.status_code == 200
        assert (f"Capacity {made['capacity']}" in text_of(board)) is sees


def test_a_seed_repeats_the_play_but_not_the_passwords(db):
    first, second = demo("--seed", "5", "--rounds", "3"), demo("--seed", "5", "--rounds", "3")
    positions = [load_position(Campaign.objects.get(pk=made["campaign"])) for made in (first, second)]
    assert positions[0] == positions[1] and first["capacity"] == second["capacity"]
    assert first["gm"]["password"] != second["gm"]["password"]


def test_a_negative_number_of_rounds_is_refused(db):
    with pytest.raises(CommandError, match="not between 0 and"):
        demo("--rounds", "-1")


def test_a_new_user_can_look_at_a_demo_from_both_sides(db):
    client = signed_in("greta")
    assert "Ground left:" in text_of(client.post("/demo/", follow=True))
    page = client.post(Campaign.objects.get().get_absolute_url() + "switch-sides/", follow=True)
    assert "Ground left:" not in text_of(page) and "Our plan" in text_of(page)


def test_sides_cannot_be_switched_in_a_real_campaign(table):
    table.campaign.seats.filter(role="gm").update(account=None)
    table.post("player", "switch-sides")
    assert table.campaign.seats.get(account=table.pia.account).role == "player"
