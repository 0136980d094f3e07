"""Who can reach the game, through real sockets and a real TLS proxy."""

import socket
from contextlib import suppress
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from insurgency.host import lan, reach, tailscale
from insurgency.host.address import site_url
from insurgency.host.obstacles import Blocked, ReachObstacle
from insurgency.host.stored import store, stored
from tests.support.cast import PASSWORD, account
from tests.support.pages import notices_of, soup_of, text_of
from tests.support.waiting import wait_until

from .funnel import NAME, PHOTOS, PORT, URL
from .tailscale_client import APPROVAL
from .visitors import Visitor


def choose(host, answer, **more):
    return host.post("/host/reach/", {"answer": answer, **more}, follow=True)


def check_now(host):
    return host.post("/host/reach/test/", follow=True)


def is_open(ip, port):
    with suppress(ConnectionRefusedError), socket.create_connection((ip, port)):
        return True
    return False


def invitation(host, table):
    page = host.get(f"/campaigns/{table.id}/table/")
    field = soup_of(page).select_one("#link-1")
    return field and field["value"], text_of(page)


@pytest.fixture
def invited(host, table):
    host.post(f"/campaigns/{table.id}/table/invite/", {"role": "player", "hours": 168})
    assert table.campaign.invitations.exists()
    return table


@pytest.fixture
def funnel(laptop, internet, host):
    internet.ready()
    choose(host, "towns")
    assert site_url() == URL
    return internet


def test_nothing_is_opened_until_the_host_chooses_it(laptop, internet, host):
    internet.ready()
    host.get("/host/?answer=towns")
    host.get("/host/reach/?answer=towns")
    assert "Only this computer can reach" in notices_of(check_now(host))
    assert internet.tailscale.state["served"] == PHOTOS
    assert not is_open(laptop.wifi, laptop.port)


def test_the_invitation_asks_who_will_play_in_place_of_a_useless_link(laptop, host, invited):
    link, words = invitation(host, invited)
    assert link is None and "Who will play?" in words
    assert (
        choose(host, "computer", back=f"/campaigns/{invited.id}/")
        .redirect_chain[0][0]
        .endswith(f"/campaigns/{invited.id}/")
    )
    link, words = invitation(host, invited)
    assert link.startswith("http://localhost/") and "only on this computer" in words
    assert choose(host, "computer", back="//example.org/").redirect_chain[0][0] == "/host/#reach"


def test_the_room_opens_follows_the_laptop_and_closes_with_no_restart(laptop, host, invited, monkeypatch):
    choose(host, "room")
    assert invitation(host, invited)[0].startswith(f"{laptop.room}/join/")
    assert Visitor(laptop.room).sign_in("pia", PASSWORD).status == 302
    assert "works from this computer" in notices_of(check_now(host))

    monkeypatch.setattr(lan, "addresses", list)
    laptop.doors.refresh()
    assert "no home network" in invitation(host, invited)[1]
    wait_until(lambda: not is_open(laptop.wifi, laptop.port))
    monkeypatch.setattr(lan, "addresses", lambda: [laptop.wifi])
    laptop.doors.refresh()
    assert Visitor(laptop.room).get("/accounts/login/").status == 200

    choose(host, "computer")
    wait_until(lambda: not is_open(laptop.wifi, laptop.port))
    assert host.get("/", headers={"Host": laptop.wifi}).status_code == 400


def test_the_room_never_listens_on_a_public_address(laptop, host, monkeypatch):
    asked = []
    monkeypatch.setattr(lan, "addresses", lambda: ["93.184.216.34", "100.101.102.103"])
    monkeypatch.setattr("insurgency.host.webserver.listen", lambda *place: asked.append(place))
    assert "no home network" in notices_of(choose(host, "room"))
    assert not asked


def test_each_step_to_the_tunnel_is_named_and_no_link_carries_it_before_the_proof(
    laptop, internet, host, invited
):
    def stuck_at(words, page):
        assert words in soup_of(page).select_one("[aria-current=step]").text
        assert invitation(host, invited)[0] is None and NAME not in site_url()
        return page

    stuck_at("not installed", choose(host, "towns"))
    internet.tailscale.install()
    stuck_at("not signed in", check_now(host))
    for backend in (None, "Stopped"):
        internet.tailscale.set(backend=backend)
        stuck_at("not connected", check_now(host))
    internet.tailscale.set(backend="Running")
    assert soup_of(stuck_at("does not allow Funnel", check_now(host))).find("a", href=APPROVAL)
    internet.tailscale.set(allowed=True, denied=True)
    stuck_at("Access denied", check_now(host))
    internet.tailscale.set(denied=False)
    stuck_at("does not know the address yet", check_now(host))
    assert Visitor(URL, internet.ip).get("/accounts/login/").status == 400

    internet.dns.records[NAME] = internet.ip
    assert "leads to this game" in notices_of(check_now(host))
    link = invitation(host, invited)[0]
    assert link.startswith(f"{URL}/join/")
    assert "Take your seat" in Visitor(URL, internet.ip).get(link.removeprefix(URL)).text


def test_the_usual_address_has_no_port_and_the_hosts_other_services_are_never_replaced(internet):
    internet.ready()
    internet.tailscale.set(served={})
    assert tailscale.open_funnel(20_001) == tailscale.open_funnel(20_001) == f"https://{NAME}"
    taken = {"TCP": {"443": {}, "8443": {}}, "Foreground": {"session": {"TCP": {"10000": {}}}}}
    internet.tailscale.set(served=taken)
    with pytest.raises(Blocked) as refusal:
        tailscale.open_funnel(20_001)
    assert refusal.value.obstacle is ReachObstacle.NO_PORT


def test_the_room_on_http_and_the_tunnel_on_https_work_at_once(laptop, funnel, host):
    account("pia")
    host.post("/host/reach/room/", {"room": "open"})
    near, far = Visitor(laptop.room), Visitor(URL, funnel.ip)
    for visitor, secure in [(near, False), (far, True), (Visitor(laptop.doors.local_url), False)]:
        assert visitor.sign_in("pia", PASSWORD).status == 302
        assert visitor.get("/accounts/").status == 200
        assert len(visitor.cookies) > 2
        assert {bool(cookie["secure"]) for cookie in visitor.cookies.values()} == {secure}
    for origin in ("https://example.org", URL.replace("https", "http"), laptop.room):
        assert far.sign_in("pia", PASSWORD, Origin=origin).status == 403
    assert far.get("/", Host="example.org").status == 400
    plain = Visitor(laptop.doors.local_url).get("/a?b", Host=f"{NAME}:{PORT}", X_Forwarded_Proto="http")
    assert plain.headers["Location"] == f"{URL}/a?b"
    assert site_url() == URL


def test_a_strangers_wrong_passwords_through_the_tunnel_lock_nobody_else_out(laptop, funnel):
    stranger = Visitor(URL, funnel.ip, source="127.9.9.9")
    for number in range(5):
        # Neither a made-up address nor the laptop's own name earns more tries.
        claims = {
            "X_Forwarded_For": f"198.51.100.{number}",
            "Host": "localhost",
            "Origin": "https://localhost",
        }
        stranger.sign_in("greta", "a guess", **claims)
    assert stranger.sign_in("greta", PASSWORD).status == 429
    assert Visitor(URL, funnel.ip, source="127.8.8.8").sign_in("greta", PASSWORD).status == 302
    assert Visitor(laptop.doors.local_url).sign_in("greta", PASSWORD).status == 302


def test_coming_through_the_tunnel_from_loopback_opens_nothing_of_the_hosts(funnel):
    stranger = Visitor(URL, funnel.ip)
    assert stranger.get("/host/", Host="127.0.0.1").headers["Location"].startswith("/accounts/login/")
    assert stranger.get(f"/accounts/first/{'0' * 32}/", Host="127.0.0.1").status == 404
    assert stranger.get(f"/host/proof/{'0' * 32}").status == 404


def test_an_address_that_stops_working_is_said_in_words_until_it_is_back(funnel, host, invited):
    funnel.tailscale.set(backend="NeedsLogin")
    assert not reach._is_due()
    with time_machine.travel(timezone.now() + timedelta(hours=8)):
        assert reach._is_due()
    reach.check()
    for page in ("/host/", "/", f"/campaigns/{invited.id}/"):
        assert "cannot reach the game. Tailscale is not signed in." in text_of(host.get(page))
    assert "Tailscale" not in invited.clients["player"].get(f"/campaigns/{invited.id}/").text
    assert site_url() == URL
    # A new installation of Tailscale has forgotten the tunnel.
    funnel.tailscale.set(backend="Running", served=PHOTOS)
    reach.check()
    assert "cannot reach" not in text_of(host.get("/"))


def test_another_answer_closes_the_tunnel_even_if_tailscale_does_not_respond(funnel, host):
    choose(host, "computer")
    assert funnel.tailscale.state["served"] == PHOTOS and NAME not in site_url()
    choose(host, "towns")
    port = stored().tunnel_port
    funnel.tailscale.set(backend=None)
    choose(host, "computer")
    funnel.tailscale.set(backend="Running")
    wait_until(lambda: not is_open("127.0.0.1", port))
    assert Visitor(URL, funnel.ip).get("/").status == 502


def test_the_tunnel_never_leads_to_a_program_that_has_taken_its_port(laptop, funnel):
    before = stored()
    store(tunnel_port=0)
    laptop.doors.refresh()
    wait_until(lambda: not is_open("127.0.0.1", before.tunnel_port))
    with socket.create_server(("127.0.0.1", before.tunnel_port)):
        store(tunnel_port=before.tunnel_port)
        assert reach.check().obstacle is None
    assert funnel.tailscale.target() == f"http://127.0.0.1:{stored().tunnel_port}"
    assert stored().tunnel_port != before.tunnel_port and site_url() == URL


def test_an_address_of_the_hosts_own_is_taken_only_if_it_leads_here(laptop, internet, host, monkeypatch):
    own, proxy = f"{internet.ip}:{PORT}", internet.proxy

    def refusal(typed=own):
        page = choose(host, "towns", address=typed)
        assert page.status_code == 422 and not stored().address
        return soup_of(page).select_one(".errorlist").text

    assert "valid URL" in refusal("ftp://game.example.org")
    assert "valid URL" in refusal("game.example.org:99999")
    assert "only on this computer" in refusal(laptop.doors.local_url)
    assert "Nothing answers" in refusal()
    proxy.target = lambda: internet.dns.url
    assert "not this game" in refusal()
    proxy.target, proxy.keeps_host = lambda: laptop.doors.local_url, False
    assert "“Host”" in refusal()
    proxy.keeps_host = True
    with monkeypatch.context() as untrusting:
        untrusting.delenv("SSL_CERT_FILE")
        assert "certificate" in refusal()

    choose(host, "towns", address=f"  HTTPS://{own}/accounts/login/?next=/ ")
    assert (site_url(), stored().names_visitors) == (f"https://{own}", True)
    assert Visitor(site_url()).sign_in("greta", PASSWORD).status == 302
    # A proxy that passes a visitor's own claim on is no longer believed.
    proxy.names_visitors = False
    reach.check()
    assert (site_url(), stored().names_visitors) == (f"https://{own}", False)


def test_the_address_in_the_environment_wins_and_the_page_says_so(laptop, funnel, host, settings):
    port = stored().tunnel_port
    settings.PUBLIC_URL = settings.SITE_URL = "https://game.example.org"
    laptop.doors.refresh()
    assert "INSURGENCY_URL, which wins" in notices_of(choose(host, "room"))
    assert (site_url(), stored().room) == (settings.PUBLIC_URL, False)
    wait_until(lambda: not is_open("127.0.0.1", port))
