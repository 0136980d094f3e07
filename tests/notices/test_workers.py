from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from operations.features.by_post.notices import calling, courier, delivery
from operations.features.by_post.notices.services import set_webhook
from operations.models import Notice
from tests.support.cast import Table
from tests.support.receivers import Channel
from tests.support.waiting import wait_until

from .conftest import deliver

committed = pytest.mark.django_db(transaction=True)


def work():
    try:
        courier.deliver()
    finally:
        connection.close()


@committed
def test_a_real_worker_delivers_without_waiting_for_the_sweep(workers, table, channel, smtp):
    table.roll_unrest()
    wait_until(lambda: Notice.objects.filter(state="sent").count() == 4)
    assert (len(smtp.mails), len(channel.posts)) == (3, 1)


@committed
def test_several_workers_send_each_notice_once_and_in_order(table, channel, mailed, mailoutbox):
    for _ in range(5):
        table.play_round()
    with ThreadPoolExecutor(4) as pool:
        for running in [pool.submit(work) for _ in range(4)]:
            running.result()
    assert len({(mail.to[0], mail.subject) for mail in mailoutbox}) == len(mailoutbox) == 20
    assert [text.split("round ")[1][0] for text in channel.texts] == list("12345")


@committed
def test_a_hung_receiver_holds_up_nobody_else(table, channel, settings, mailed, mailoutbox, monkeypatch):
    monkeypatch.setattr(calling, "TIMEOUT_SECONDS", 120)
    monkeypatch.setattr(courier, "PATIENCE_SECONDS", 120)
    channel.awake.clear()
    table.roll_unrest()
    with ThreadPoolExecutor(1) as pool, Channel() as second:
        settings.WEBHOOK_ORIGINS = [channel.origin, second.origin]
        other = Table()
        set_webhook(other.gm, second.address, "en")
        other.roll_unrest()
        running = pool.submit(work)
        wait_until(lambda: second.posts and len(mailoutbox) == 6)
        assert not running.done()
        channel.awake.set()


@pytest.mark.parametrize(("module", "limit"), [(calling, "TIMEOUT_SECONDS"), (courier, "PATIENCE_SECONDS")])
def test_a_receiver_that_never_answers_is_left_for_later(table, channel, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 0.1)
    channel.awake.clear()
    table.roll_unrest()
    deliver()
    assert list(Notice.objects.values_list("state", "cause")) == [("waiting", "slow")]


def test_the_claim_of_a_worker_that_died_runs_out(table, channel, clock):
    table.roll_unrest()
    assert delivery.claim_next(Notice.Way.CHANNEL)
    deliver()
    assert not channel.posts
    clock.shift(delivery.LEASE)
    deliver()
    assert len(channel.posts) == 1
