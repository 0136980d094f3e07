"""From the invitation to a round with friends in other towns. `-s` prints what the tunnel carried."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from insurgency.host import reach
from tests.journeys.playing import PASSWORD, create_account, play_a_round
from tests.support import needs
from tests.support.browser import FLAGS, PHONE
from tests.support.browsing import require_fit_and_accessible
from tribes.accounts.first import first_account_path

from .funnel import NAME, URL


@pytest.fixture
def far_away(browser, internet):
    """Opens a page on a phone that finds the tunnel's name, and nothing else."""
    flags = [flag for flag in FLAGS if "host-resolver" not in flag]
    rules = f"--host-resolver-rules=MAP {NAME} {internet.ip}, MAP * ~NOTFOUND"
    # Chromium does not read OpenSSL's variable, and keeps no file from a site whose certificate it doubts.
    trust = f"--ignore-certificate-errors-spki-list={internet.certificate.fingerprint()}"
    phones = browser.browser_type.launch(executable_path=needs.chromium(), args=[*flags, rules, trust])
    yield lambda: phones.new_page(viewport=PHONE, locale="en-GB")
    phones.close()


def carried(proxy, what):
    relayed, proxy.relayed = proxy.relayed, []
    print(f"{what}: {len(relayed) // 2} requests and {sum(size for _, size in relayed) // 2000} kB a player")


def test_a_gm_opens_the_game_to_other_towns_and_plays_a_round(
    laptop, internet, workers, new_page, far_away, monkeypatch
):
    gm = new_page(viewport=PHONE)
    create_account(gm, laptop.doors.local_url + first_account_path(), "greta")
    gm.get_by_label("Name of the campaign").fill("Rust and Thorns")
    gm.get_by_role("button", name="Start as GM").click()
    gm.get_by_role("button", name="Make a link").click()
    gm.get_by_role("link", name="Other towns").click()
    gm.get_by_role("button", name="Open the game to the internet").click()
    expect(gm.locator("[aria-current=step]")).to_contain_text("not installed")

    internet.tailscale.install()
    internet.tailscale.set(backend="Running")
    reach.check()
    expect(gm.get_by_role("link", name="Allow Funnel at Tailscale")).to_be_visible()
    gm.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    require_fit_and_accessible(gm)
    internet.ready()
    monkeypatch.setattr(reach, "REST_WHILE_BLOCKED", timedelta())
    with reach.watching(laptop.doors):
        gm.get_by_role("link", name="Back to the invitation").click()
        invitation = gm.get_by_label("Link for players").input_value()
    assert re.fullmatch(rf"{URL}/join/[\w-]+/", invitation)

    internet.proxy.relayed.clear()
    pia, paul = far_away(), far_away()
    for player, name in [(pia, "pia"), (paul, "paul")]:
        player.goto(invitation)
        player.get_by_label("Your name").fill(name)
        player.get_by_role("button", name="Take your seat").click()
        player.get_by_role("button", name="Skip").click()
        expect(player.locator("#play")).to_be_visible()
    carried(internet.proxy, "Joining")
    play_a_round(1, "Success", gm, pia, paul)
    carried(internet.proxy, "A round")
    for player in (pia, paul):
        player.reload()
    carried(internet.proxy, "Another visit")

    gm.goto(f"{laptop.doors.local_url}/host/")
    gm.get_by_role("link", name="Download a backup").click()
    gm.get_by_label("Your password").fill(PASSWORD)
    require_fit_and_accessible(gm)
    with gm.expect_download() as download:
        gm.get_by_role("button", name="Download, and tell the tables").click()
    expect(paul.get_by_text("greta, has downloaded a backup").first).to_be_visible()
    gm.goto(f"{laptop.doors.local_url}/host/backups/restore/")
    gm.get_by_label("Or a backup that you have downloaded").set_input_files(download.value.path())
    gm.get_by_label("Your password").fill(PASSWORD)
    require_fit_and_accessible(gm)
    gm.get_by_role("button", name="Restore this backup").click()
    expect(gm.get_by_text("The backup is restored.")).to_be_visible()
    expect(paul.get_by_text("The campaign is restored from a backup.").first).to_be_visible()
