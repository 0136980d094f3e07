"""The bot through discord.py, against the stand-in."""

import asyncio
import time
from datetime import timedelta

import pytest
from django.utils import timezone

from operations.bot import answering, playing
from operations.bot.gateway import run
from operations.features.by_post.notices.services import set_bot_channel, set_webhook
from operations.features.story.tale.reading.tales import tale_of
from operations.models import Notice, Reminder, Webhook
from operations.play import keys, seats
from operations.play.planning import mark_ready
from operations.state.scene import Scene
from tests.notices.conftest import deliver
from tests.support.cast import Table
from tests.support.pages import soup_of
from tribes.models import Role
from tribes.viewers import Viewer

from .stand_in import (
    APPLICATION,
    ATTACH,
    CHANNEL,
    EMBED,
    SEND,
    SEND_IN_THREADS,
    THREAD,
    TOKEN,
    VIEW,
    Discord,
    on_a_thread,
    snowflake,
)

GRETA, PIA, PAUL, NINA, MALLORY = (
    (snowflake(), name) for name in ("greta_gm", "pia_p", "paul_p", "Nina", "Mal")
)


@pytest.fixture
def discord(settings):
    with Discord() as server:
        settings.DISCORD_TOKEN, settings.DISCORD_API, settings.DISCORD_GATEWAY = (
            TOKEN,
            server.api,
            server.gateway,
        )
        yield server


@pytest.fixture
def valley(db):
    table = Table()
    table.roll_unrest()
    for seat, (id, name) in {table.gm: GRETA, table.pia: PIA, table.paul: PAUL}.items():
        keys.link_discord_user(seat, str(id), name)
    return table


@pytest.fixture
def say(transactional_db, discord, monkeypatch):
    """Runs the bot. `say(who, command)` gives what Discord shows first."""
    # A busy test machine may be slow to work out suggestions.
    monkeypatch.setattr(answering, "PATIENCE_SECONDS", 2.5)
    with on_a_thread() as loop:
        asyncio.run_coroutine_threadsafe(run(), loop)
        assert discord.handshakes.get(timeout=20) == ("identify", 0)
        yield lambda *command, **options: discord.ask(*command, **options).get(timeout=20)


def in_public(discord, *command, **options):
    shown = discord.ask(*command, **options)
    while (message := shown.get(timeout=20))["private"]:
        assert message["content"] == "✓"
    return message


def test_a_round_is_planned_in_discord_and_every_secret_goes_to_the_asker_alone(say, valley, discord):
    def offered(who, focused, **options):
        return {c["name"]: c["value"] for c in say(who, "order", focused, **options)["choices"]}

    (cell,) = offered(PIA, "cells", cells="this").values()
    (habitat,) = offered(PIA, "habitat", habitat="rabb").values()
    ((words, operation),) = offered(PIA, "operation", cells=cell, habitat=habitat, operation="sabo").items()
    answers = [
        say(PIA, "order", cells=cell, habitat=habitat, operation=operation, note="@everyone at dusk"),
        say(PAUL, "order", cells="Ember + players", habitat="Affen", operation="recon"),
        say(GRETA, "order", habitat="ape", operation="patrol"),
        say(GRETA, "plan"),
        say(PAUL, "status", locale="de"),
        say(PIA, "order", cells="Ember", habitat="Ape", operation="Patrol"),
    ]
    assert words.removeprefix("Sabotage · ") in answers[0]["content"] and "% success" in words
    assert "Patrol" in answers[3]["content"] and "Sabotage" not in answers[3]["content"]
    assert "Runde 1" in answers[4]["content"] and "is no cell" in answers[5]["content"]
    assert [order.type for order in valley.plan()] == ["sabotage", "reconnaissance"]
    answers += [
        say(PAUL, "order", cells="Ember", operation="idle"),
        *(say(who, "ready") for who in (PIA, PAUL, GRETA)),
    ]
    valley.work()
    assert "Reconnaissance · Ape — The players' cell" in say(PIA, "plan")["content"]
    assert "for the GM" in say(PIA, "next", outcome="success")["content"]
    answers += [say(GRETA, "next", outcome="success"), say(GRETA, "next")]
    valley.work()
    assert valley.campaign.round_number == 2
    roll = in_public(discord, PIA, "roll", dice="2d6 for <@11> @everyone")
    assert all(answer["private"] for answer in answers)
    assert all(answer["allowed_mentions"] == {"parse": []} for answer in [*answers, roll])
    assert "pia rolls 2d6" in roll["content"] and "<@" not in roll["content"]
    assert "Skill dice" in in_public(discord, PIA, "roll", dice="3b 2s")["content"]
    assert all(say(GRETA, "roll", dice=text)["private"] for text in ("3b secret", "push", "2d6 secret"))


def new_code(valley):
    valley.post("spectator", "seat-keys", code="")
    return soup_of(valley.get("spectator", "table")).select_one("#new-code")["value"]


def test_a_code_that_was_posted_in_public_gives_nobody_the_seat(say, valley):
    code = new_code(valley)
    stolen = say(MALLORY, "link", code=code)["content"].split("**")[1]
    assert "wrong, used or too old" in say(NINA, "link", code=code)["content"]
    valley.post("spectator", "seat-keys", number="")
    assert "no seat here" in say(MALLORY, "status")["content"]
    say(NINA, "link", code=new_code(valley))
    valley.post("spectator", "seat-keys", number=stolen)
    assert not keys.live_keys(keys.Kind.DISCORD).filter(seat=valley.sam).exists()


def test_a_command_that_is_replayed_after_its_asker_saw_it_fail_is_not_carried_out(say, valley, discord):
    discord.drop()
    shown = say(PIA, "order", cells="Ember", habitat="Ape", operation="Purge", seconds_ago=10)
    assert "did not respond" in shown["content"]
    assert "Purge" not in say(PIA, "plan")["content"] and not valley.plan()


def test_the_players_share_cells_vote_and_answer_each_other_in_private(say, valley):
    answers = [say(PIA, "lead", share=True)]
    (offer,) = say(PAUL, "vote", "operation", habitat="Rat", operation="purg")["choices"]
    assert say(PAUL, "vote", "habitat", habitat="rabb")["choices"]
    answers += [
        say(PAUL, "vote", habitat="Rat", operation=offer["value"]),
        say(PIA, "order", cells="Ember", habitat="Ape", operation="Sabotage"),
        say(PAUL, "news"),
        say(PAUL, "putback"),
        say(PAUL, "away"),
    ]
    assert "paul: Ember" in answers[0]["content"] and "pia gave Ember an order" in answers[3]["content"]
    assert [(order.type, order.cells) for order in valley.plan()] == [("purge", ("players",))]
    assert all(answer["private"] for answer in answers)


def test_every_suggestion_is_understood_by_its_label_too(say, valley):
    def label(who, focused, **options):
        (choice,) = say(who, "order", focused, **options)["choices"]
        return choice["name"]

    for name, key in {"sabo": "sabotage", "recon": "reconnaissance"}.items():
        where = {"cells": label(PIA, "cells", cells="this"), "habitat": label(PIA, "habitat", habitat="rabb")}
        operation = label(PIA, "operation", operation=name, **where)
        assert "% success" in operation
        say(PIA, "order", operation=operation.replace("%", ".5%"), **where)
        assert [(order.type, order.habitat) for order in valley.plan()] == [(key, "rabbit")]
    crew = f"{label(PIA, 'cells', cells='this')} + {label(PIA, 'cells', cells='ember')}"
    say(PIA, "order", cells=crew, habitat="Ape", operation="recon")
    assert [len(order.cells) for order in valley.plan()] == [2]
    habitat, operation = label(GRETA, "habitat", habitat="ape"), label(GRETA, "operation", operation="patrol")
    assert "Patrol · Ape" in say(GRETA, "order", habitat=habitat, operation=operation)["content"]


def test_a_channel_where_the_bot_may_not_post_is_refused_and_the_webhook_stays(say, valley, discord):
    set_webhook(valley.gm, address := "https://discord.com/api/webhooks/1/secret", "en")
    every = discord.permissions
    for lacking in (VIEW, SEND, EMBED, ATTACH, SEND_IN_THREADS):
        discord.permissions = every & ~lacking
        place = THREAD if lacking == SEND_IN_THREADS else CHANNEL
        assert "may not post here" in say(GRETA, "channel", place=place)["content"]
    assert Webhook.objects.get().address == address
    discord.permissions = every & ~SEND
    in_public(discord, GRETA, "channel", place=THREAD)
    assert Webhook.objects.get().channel == THREAD


def test_a_code_links_one_user_once_and_the_link_dies_with_the_seat(say, valley):
    answer = say(NINA, "link", code=f" {new_code(valley).lower()} ")
    assert answer["private"] and "no seat here" in say(NINA, "status")["content"]
    valley.post("spectator", "seat-keys", number=answer["content"].split("**")[1])
    assert "Round 1" in say(NINA, "status")["content"]
    for command, options in {
        "plan": {},
        "ready": {},
        "roll": {"dice": "d6"},
        "channel": {},
        "order": {},
    }.items():
        answer = say(NINA, command, **options)
        assert answer["private"] and "another seat" in answer["content"]
    seats.remove(valley.gm, valley.sam.number)
    assert "no seat here" in say(NINA, "status")["content"]


def test_a_seat_is_taken_from_the_channel_only_while_the_gm_allows_it(say, valley, discord, client):
    in_public(discord, GRETA, "channel")
    assert "cannot be taken" in say(NINA, "join")["content"]
    in_public(discord, GRETA, "channel", open_seats=True)
    first, again = say(NINA, "join"), say(NINA, "join")
    assert first == again and first["private"] and valley.campaign.seats.filter(role=Role.PLAYER).count() == 3
    assert client.post(first["content"].split("<")[-1].strip(">")).url == valley.url("board")
    keys.revoke_key(valley.gm, str(GRETA[0]))
    assert "cannot join as a player" in say(GRETA, "join", name="Not Greta")["content"]
    seats.remove(valley.gm, valley.campaign.seats.last().number)
    assert "had a seat here" in say(NINA, "join")["content"]


def test_the_bot_outlasts_a_slow_answer_a_429_and_a_dropped_gateway(say, valley, discord, monkeypatch):
    discord.busy = 1
    assert "Round 1" in say(PIA, "status")["content"] and not discord.busy
    discord.drop()
    assert "Round 1" in say(PIA, "status")["content"]
    assert discord.handshakes.get(timeout=5) == ("resume", None)
    read_plan = playing.read_plan
    monkeypatch.setattr(playing, "read_plan", lambda *asked: time.sleep(3.1) or read_plan(*asked))
    late = say(PIA, "plan", text="Ember: Purge, Ape; Thistle: Purge, Dog")
    assert late["private"] and "Purge · Dog" in late["content"]


@pytest.mark.parametrize("way", ["webhook", CHANNEL], ids=["webhook", "channel"])
def test_the_channel_gets_the_report_as_an_embed_with_the_map(valley, discord, settings, way):
    settings.WEBHOOK_ORIGINS = [discord.origin]
    if way == "webhook":
        set_webhook(valley.gm, f"{discord.api}/webhooks/1/secret", "en")
    else:
        set_bot_channel(valley.gm, CHANNEL, "en", False)
    valley.play_round(("purge", "ape", "players"))
    discord.busy = 1
    deliver()
    assert not discord.posts
    Webhook.objects.update(quiet_until=None)
    Notice.objects.update(due_at=timezone.now())
    deliver()
    (post,) = discord.posts
    (embed,) = post["embeds"]
    assert post["to"] == way and "Purge" in embed["description"]
    tale = tale_of(Scene(Viewer.unseated(valley.campaign)), 1)
    assert embed["description"].replace("\\", "").startswith("\n".join([tale.title, *tale.paragraphs]))
    assert post["files"][embed["image"]["url"].removeprefix("attachment://")].startswith(b"\x89PNG")


def test_a_reminder_mentions_only_those_who_are_awaited(valley, discord):
    set_bot_channel(valley.gm, CHANNEL, "en", False)
    valley.campaign.seats.filter(pk=valley.paul.pk).update(name="<@12> @everyone")
    for seat in (valley.pia, valley.gm):
        mark_ready(seat, 1)
    Reminder.objects.update(due_at=timezone.now() - timedelta(minutes=1))
    deliver()
    (post,) = discord.posts
    assert post["allowed_mentions"] == {"parse": [], "users": [PAUL[0]]}
    assert post["content"].count("<@") == 1 and f"<@{PAUL[0]}>" in post["content"]


def test_serve_connects_with_a_token_and_a_wrong_one_is_named(migrated, discord):
    migrated.env |= {"INSURGENCY_DISCORD_API": discord.api, "INSURGENCY_DISCORD_GATEWAY": discord.gateway}
    migrated.env["INSURGENCY_DISCORD_TOKEN"] = "wrong"
    assert "Discord refuses" in migrated.manage("bot", check=False).stderr
    migrated.env["INSURGENCY_DISCORD_TOKEN"] = TOKEN
    migrated.serve()
    discord.handshakes.get(timeout=60)
    assert "no seat here" in discord.ask(NINA, "status").get(timeout=20)["content"]
    assert f"client_id={APPLICATION}" in migrated.server.output
