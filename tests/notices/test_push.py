import socket
from datetime import timedelta

import pytest

from operations.features.by_post.notices import push
from operations.features.by_post.notices.addresses import is_push_service
from operations.features.by_post.notices.subscriptions import MOST_DEVICES
from operations.features.by_post.notices.wording import NoticeText
from operations.models import Notice, PushSubscription, Webhook
from operations.play import seats
from operations.play.planning import mark_ready
from tests.deadlines.conftest import START, pace
from tests.support.cast import account, signed_in
from tests.support.push import Phone
from tribes.accounts.guests import replace_link
from tribes.models import Account

from .conftest import deliver

OPEN = "Planning is open for round 1"


def test_each_phone_is_told_in_its_owners_language_with_no_setting_from_the_host(table, push_service):
    Account.objects.filter(username="paul").update(language="de", time_zone="Europe/Berlin")
    pia, tablet, paul, sam = map(push_service.phone_of, ("pia", "pia", "paul", "sam"))
    pace(table, 24, unrest=True)
    deliver()
    [shown] = pia.take()
    assert (shown["title"], shown["path"]) == (f"Paradise Valley: {OPEN}", table.url("board"))
    assert "Make your plan" in shown["body"] and "12:00" in shown["body"]
    assert tablet.take() == [shown]
    assert "Runde 1" in paul.shown[0]["title"] and "13:00" in paul.shown[0]["body"]
    assert not sam.shown


def test_the_longest_message_fits_into_a_push(push_service):
    phone = push_service.phone_of("pia")
    message = NoticeText("🐇" * 500, ["🐇" * 99] * 200, "", START)
    assert push.send(PushSubscription.objects.get(), push.payload(message, "/campaigns/1/")) is None
    assert "…\nDeadline" in phone.shown[0]["body"]


@pytest.mark.parametrize("answer", [(503, {}), (403, {}), (429, {"Retry-After": "30"})])
def test_a_passing_failure_is_tried_again_and_holds_up_nobody_else(
    table, push_service, channel, clock, answer
):
    phone, tablet = push_service.phone_of("pia"), push_service.phone_of("pia")
    phone.answers.append(answer)
    table.roll_unrest()
    deliver()
    assert (phone.headlines(), tablet.headlines()) == ([], [OPEN])
    assert Webhook.objects.get().quiet_until is None
    clock.shift(30)
    deliver()
    assert (phone.headlines(), tablet.headlines()) == ([OPEN], [])


@pytest.mark.parametrize("status", [404, 410])
def test_a_dead_subscription_is_dropped_and_the_gm_can_see_that(table, push_service, status):
    push_service.phone_of("pia").answers.append((status, {}))
    table.play_round()
    deliver()
    assert not PushSubscription.objects.exists()
    assert len(push_service.paths) == 1
    page = signed_in("greta").get(table.url("notices")).text
    assert f"Notification to {table.pia.name}" in page and "no longer takes notices" in page


def test_a_redirect_is_not_followed(table, push_service):
    other = push_service.new_phone()
    push_service.phone_of("pia").answers.append((307, {"Location": other.subscription["endpoint"]}))
    table.roll_unrest()
    deliver()
    assert (len(push_service.paths), Notice.objects.get().cause) == (1, "redirected")


@pytest.mark.parametrize(
    "end",
    [
        lambda table, phone: phone.client.post("/accounts/logout/"),
        lambda table, phone: phone.client.post("/push/off/"),
        lambda table, phone: replace_link(account("pia")),
        lambda table, phone: seats.remove(table.gm, table.pia.number),
        lambda table, phone: signed_in("otto").post("/push/on/", phone.subscription),
    ],
    ids=["signing out", "turning it off", "a new link", "losing the seat", "the next account"],
)
def test_even_a_waiting_notice_is_not_pushed_after(table, push_service, end):
    phone, paul = push_service.phone_of("pia"), push_service.phone_of("paul")
    table.roll_unrest()
    end(table, phone)
    deliver()
    assert (phone.headlines(), paul.headlines()) == ([], [OPEN])


def test_the_oldest_device_makes_room(push_service):
    first, *_ = [push_service.phone_of("pia") for _ in range(MOST_DEVICES + 1)]
    assert PushSubscription.objects.count() == MOST_DEVICES
    assert not PushSubscription.objects.filter(endpoint=first.subscription["endpoint"]).exists()


@pytest.mark.parametrize(
    "address",
    [
        "https://fcm.googleapis.com/fcm/send/d61c5u920dw:APA91b-_x",
        "https://web.push.apple.com/QGuQyavXutnMH",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAAAB-_=",
        "https://wns2-par02p.notify.windows.com/w/?token=BQYAAAB%2bx%3d",
    ],
)
def test_the_browsers_push_services_are_known(address):
    assert is_push_service(address)


@pytest.mark.parametrize(
    "address",
    [
        "",
        "http://fcm.googleapis.com/fcm/send/x",
        "https://fcm.googleapis.com:8443/x",
        "https://fcm.googleapis.com.example.org/x",
        "https://fcm.googleapis.com@example.org/x",
        "https://example.org/.push.apple.com/x",
        "https://fcm.googleapis.com/x\r\nHost: example.org",
        "https://fcm.googleapis.com/" + "x" * 2000,
        "http://127.0.0.1/send/x",
    ],
)
def test_any_other_address_is_refused_with_no_connection(db, monkeypatch, address):
    client, subscription = signed_in("pia"), Phone(address).subscription
    monkeypatch.setattr(socket, "create_connection", lambda *_, **__: pytest.fail("It tried to connect."))
    answer = client.post("/push/on/", subscription)
    assert (answer.status_code, "push service" in answer.text) == (422, True)
    assert not PushSubscription.objects.exists()
    assert push.send(PushSubscription(**subscription), b"{}").final


@pytest.mark.parametrize("damage", [{"p256dh": ""}, {"p256dh": "B" * 87}, {"auth": "short"}, {"auth": "ä"}])
def test_keys_that_cannot_be_used_are_refused(push_service, damage):
    answer = signed_in("pia").post("/push/on/", push_service.new_phone().subscription | damage)
    assert (answer.status_code, "keys" in answer.text) == (422, True)


def test_the_gm_nudges_those_who_are_awaited_once_a_day(planning, push_service, clock):
    def nudge():
        page = gm.client.post(planning.url("nudge"), follow=True).text
        deliver()
        return page

    gm = push_service.phone_of("greta")
    assert "tell them yourself" in nudge()
    pia = push_service.phone_of("pia")
    assert f"reaches {planning.paul.name}." in nudge()
    assert pia.take()[0]["body"].startswith("The GM asks for your plan.")
    clock.shift(timedelta(hours=23))
    assert "once a day" in nudge()
    assert not pia.shown
    clock.shift(timedelta(hours=1))
    paul = push_service.phone_of("paul")
    mark_ready(planning.pia, 1)
    assert "on its way" in nudge()
    assert (gm.headlines(), pia.headlines(), paul.headlines()) == ([], [], ["Round 1 is waiting for plans"])
