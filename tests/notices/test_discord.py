import logging
import re
from datetime import timedelta
from http.client import HTTPConnection

import pytest

from operations.features.by_post.notices import calling, discord
from operations.features.by_post.notices.failures import Failure, FailureCause
from operations.features.by_post.notices.wording import NoticeText
from operations.models import Notice, Webhook
from tests.deadlines.conftest import START, pace
from tests.support.certificates import UNFIT
from tests.support.pages import text_of
from tests.support.receivers import Channel
from tribes.models import Campaign

from .conftest import deliver


def test_the_gm_connects_a_channel_tests_it_and_disconnects(table, channel):
    table.post("gm", "remove-webhook")
    assert table.post("gm", "notices", address="", language="en").status_code == 422
    table.post("gm", "notices", address=channel.address, language="en")
    table.post("gm", "notices", address="", language="de")
    table.post("gm", "test-webhook")
    table.post("gm", "test-webhook")
    seen = table.campaign.gm_revision
    deliver()
    assert channel.paths == [f"/api/webhooks/1/{channel.token}?wait=true"]
    assert "Der Kanal funktioniert" in channel.texts[0]
    assert "Test message Sent" in text_of(table.get("gm", "notices"))
    assert table.campaign.gm_revision > seen
    table.roll_unrest()
    table.post("gm", "remove-webhook")
    deliver()
    assert len(channel.posts) == 1


def test_the_form_refuses_another_address(table):
    response = table.post("gm", "notices", address="https://example.org/hook", language="en")
    assert response.status_code == 422
    assert "not the address of a Discord webhook" in text_of(response)
    assert not Webhook.objects.exists()


def test_tests_are_limited(table, channel):
    for _ in range(11):
        table.post("gm", "test-webhook")
        deliver()
    assert len(channel.posts) == 10
    assert "up to 10 tests an hour" in text_of(table.get("gm", "notices"))


def test_a_post_allows_no_mention_and_keeps_names_as_text(table, channel):
    Campaign.objects.update(name="@everyone **[x](https://a.example)** <@1>\n# ||y||")
    pace(table, 24, unrest=True)
    deliver()
    [post] = channel.posts
    assert post["allowed_mentions"] == {"parse": []}
    assert post["content"].startswith(
        r"**\@everyone \*\*\[x\](https\://a.example)\*\* \<\@1\> \# \|\|y\|\|: "
    )
    assert f"<t:{int(START.timestamp()) + 24 * 3600}:F>" in post["content"]


@pytest.mark.parametrize("letter", ["a", "*", "🐾"])
def test_a_long_report_is_cut_to_2000_characters_and_keeps_its_link(letter):
    text = discord.content(
        NoticeText(letter * 120, [letter * 70] * 60, "https://valley.example.org/1/", START)
    )
    assert 1800 < len(text.encode("utf-16-le")) // 2 <= 2000
    assert "\n…\n" in text
    assert text.endswith("<https://valley.example.org/1/>")


@pytest.mark.parametrize(
    ("headers", "body"),
    [
        ({"Retry-After": "90"}, b""),
        ({"Retry-After": "Fri, 01 Mar 2030 12:01:30 GMT"}, b""),
        ({}, b'{"retry_after": 89.5}'),
    ],
)
def test_a_pause_that_discord_asks_for_holds_for_every_message(table, channel, clock, headers, body):
    channel.answers = [(429, headers, body)]
    table.roll_unrest()
    deliver()
    table.post("gm", "test-webhook")
    clock.shift(89)
    deliver()
    assert len(channel.posts) == 1
    clock.shift(1)
    deliver()
    assert len(channel.posts) == 3


@pytest.mark.parametrize(("answer", "wait"), [((500, {}, b""), 30), ((429, {"Retry-After": "90"}, b""), 90)])
def test_a_clock_that_is_set_back_delays_neither_a_notice_nor_its_retry(table, channel, clock, answer, wait):
    channel.answers = [answer]
    table.roll_unrest()
    clock.shift(-timedelta(days=1))
    deliver()
    assert len(channel.posts) == 1
    clock.shift(-timedelta(hours=1))
    deliver()
    clock.shift(wait - 1)
    deliver()
    assert len(channel.posts) == 1
    clock.shift(1)
    deliver()
    assert len(channel.posts) == 2


@pytest.mark.parametrize("pause", ["nan", "inf", "-5", "soon"])
def test_a_senseless_pause_is_bounded(table, channel, pause):
    channel.answers = [(429, {"Retry-After": pause}, b"[]")]
    table.roll_unrest()
    deliver()
    assert START < Webhook.objects.get().quiet_until <= START + timedelta(days=1)


def test_trouble_is_retried_ever_more_slowly_and_in_order(table, channel, clock):
    channel.answers = [(502, {}, b"")] * 3
    table.play_round()
    table.roll_unrest()
    deliver()
    for tries, wait in enumerate((30, 60, 120), 1):
        clock.shift(wait - 1)
        deliver()
        assert len(channel.posts) == tries
        clock.shift(1)
        deliver()
    assert ["report" in text for text in channel.texts] == [True] * 4 + [False]


def test_a_notice_is_given_up_after_three_days(table, channel, clock):
    channel.answers = [(502, {}, b"")]
    table.play_round()
    deliver()
    clock.shift(timedelta(days=3, seconds=1))
    deliver()
    assert len(channel.posts) == 1
    assert "The report is out Not delivered" in text_of(table.get("gm", "notices"))


@pytest.mark.parametrize(
    ("status", "cause"), [(404, "does not know"), (302, "not followed"), (400, "refused")]
)
def test_a_final_answer_is_shown_and_nothing_gives_the_address_away(
    table, channel, clock, caplog, status, cause
):
    caplog.set_level(logging.DEBUG)
    channel.answers = [(status, {"Location": f"{channel.address}/on"}, channel.address.encode())]
    table.roll_unrest()
    deliver()
    clock.shift(3600)
    deliver()
    assert len(channel.paths) == 1
    page = table.get("gm", "notices").text
    assert cause in page
    assert "not delivered" in caplog.text
    assert channel.token not in f"{page}{caplog.text}{Notice.objects.values()[0]}"
    assert not table.campaign.events.filter(data__contains=channel.token).exists()


def test_the_address_is_checked_again_at_sending(table, channel, settings):
    settings.WEBHOOK_ORIGINS = []
    table.roll_unrest()
    deliver()
    assert not channel.paths
    assert "no longer allows" in text_of(table.get("gm", "notices"))


@pytest.mark.parametrize("version", ["", "/v6", "/v10"])
def test_discord_is_called_at_v10_and_in_the_name_of_a_bot(monkeypatch, version):
    with Channel() as stand_in:
        # Whatever host is asked for, the connection goes to the stand-in.
        monkeypatch.setattr(
            calling, "HTTPSConnection", lambda host, timeout: HTTPConnection(*stand_in.server_address)
        )
        discord.send(
            f"https://discord.com/api{version}/webhooks/1/token?thread_id=7",
            discord.Payload({"content": "Hello"}),
            "Valley",
        )
    assert stand_in.paths == ["/api/v10/webhooks/1/token?thread_id=7&wait=true"]
    assert re.fullmatch(r"DiscordBot \(http\S+, [\d.]+\)", stand_in.agents[0])


def test_in_a_forum_the_first_notice_opens_a_thread_and_the_rest_follow_it(table, channel):
    Campaign.objects.update(name="a" + "🐾" * 59)
    channel.answers = [(400, {}, b'{"code": 220001}'), (200, {}, b'{"id": "41", "channel_id": "42"}')]
    table.play_round()
    table.roll_unrest()
    deliver()
    assert [post.get("thread_name") for post in channel.posts] == [None, "a" + "🐾" * 49, None]
    assert channel.paths[-1].endswith("?thread_id=42&wait=true")
    assert not Notice.objects.filter(seat=None).exclude(cause="").exists()

    channel.answers = [(400, {}, b'{"code": 10003}')]
    table.post("gm", "test-webhook")
    deliver()
    assert "thread in Discord is deleted" in text_of(table.get("gm", "notices"))


@pytest.mark.parametrize("fault", [{}, *UNFIT])
def test_a_post_goes_only_to_a_server_whose_certificate_holds(settings, certify, fault):
    with Channel(certify(**fault).server_context()) as server:
        settings.WEBHOOK_ORIGINS = [server.origin]
        outcome = discord.send(server.address, discord.Payload({"content": "Hello"}), "Valley")
    assert (outcome, server.texts) == (
        (Failure(FailureCause.CERTIFICATE), []) if fault else (None, ["Hello"])
    )


def test_a_forum_that_requires_tags_is_named_as_the_cause(table, channel):
    channel.answers = [(400, {}, b'{"code": 220001}'), (400, {}, b'{"code": 40067}')]
    table.post("gm", "test-webhook")
    deliver()
    assert "requires a tag on every post" in text_of(table.get("gm", "notices"))
