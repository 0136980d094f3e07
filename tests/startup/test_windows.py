"""The Windows download, under Wine. It is one test, because the start takes most of its time."""

import shutil
import socket
import sqlite3
import struct
from contextlib import ExitStack, closing

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.journeys.playing import PASSWORD, play_a_round, seat_a_table
from tests.manual.installed import assert_serves_the_manual
from tests.stack.visitor import Visitor
from tests.support.browser import PHONE
from tests.support.waiting import wait_until
from tests.support.windows.wine import WindowsInstallation, windows_path

RESET_ON_CLOSING = (socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
RUN_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Run"


@pytest.fixture
def windows(tmp_path):
    with closing(WindowsInstallation(tmp_path)) as made:
        made.set_up()
        yield made


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=60)


def reset_connections(server, count):
    """Resets connections as phones do when they go to sleep, before or after asking for a page."""
    for number in range(count):
        with connect(server) as connection:
            connection.setsockopt(*RESET_ON_CLOSING)
            if number % 10 == 0:
                connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")


def round_in_the_last_backup(windows):
    with closing(sqlite3.connect(max(windows.data.glob("backups/auto-*")))) as backup:
        return backup.execute("SELECT round_number FROM tribes_campaign").fetchone()[0]


def started_with_the_computer(windows):
    """The command is read from an export, which unlike the console has room for every letter."""
    export = windows.folder / "run.reg"
    windows.manage("reg", "export", RUN_KEY, windows_path(export), "/y")
    return export.read_text(encoding="utf-16").replace("\\\\", "\\").replace('\\"', '"')


@pytest.mark.install
@pytest.mark.long
def test_a_double_click_hosts_a_round_and_the_data_outlasts_the_folder(windows, new_page):
    assert windows.download.stat().st_size < 100e6
    assert (windows.unpacked / "licences" / "Insurgency.txt").exists()
    assert list(windows.unpacked.glob("licences/python-3.*/LICENSE"))
    from_inside_the_zip = shutil.copy(windows.unpacked / "Insurgency.exe", windows.folder)
    assert "Extract All" in windows.manage(windows_path(from_inside_the_zip)).stdout

    # Another Python's settings must not get in the way.
    windows.env["PYTHONHOME"] = "C:\\Python27"
    game = windows.start(windows.launcher)
    del windows.env["PYTHONHOME"]
    wait_until(lambda: windows.browser.opened or game.popen.poll() is not None, "the first start", 240)
    [first_account_url] = windows.browser.opened
    reset_connections(windows, 200)
    assert windows.get("/healthz").body == b"ok\n"
    with ExitStack() as idle:
        # Python on Windows can wait for 512 sockets at once.
        for _ in range(600):
            idle.enter_context(connect(windows))
        assert windows.get("/healthz").body == b"ok\n"

    assert_serves_the_manual(windows)
    gm, pia, paul = new_page(), new_page(viewport=PHONE), new_page(viewport=PHONE)
    seat_a_table(first_account_url, gm, pia, paul)
    play_a_round(1, "Success", gm, pia, paul)
    explained = gm.request.get(f"{windows.url}{reverse('explain', args=[1, 'danger-dice'])}")
    assert "lost for good" in explained.text()
    static = gm.locator("#pulse").get_attribute("data-release")
    for borrowed in ("plotly/plotly.min.js", "swagger/swagger-ui-bundle.js"):
        assert gm.request.get(f"{windows.url}{static}{borrowed}").ok
    for player in (pia, paul):
        player.close()

    assert "problem" not in windows.manage(windows.launcher).stdout
    assert windows.browser.wait_for(2) == f"{windows.url}/"
    gm.goto(f"{windows.url}/host/")
    gm.get_by_role("button", name="Start with the computer").click()
    expect(gm.locator("#power")).to_contain_text("It starts by itself")
    assert f'"{windows.launcher}" --no-browser' in started_with_the_computer(windows)
    gm.get_by_role("button", name="Do not start with the computer").click()
    expect(gm.locator("#power")).to_contain_text("needs another double click")
    gm.get_by_role("button", name="Stop Insurgency").click()
    expect(gm.get_by_role("heading", name="Insurgency has stopped")).to_be_visible()
    game.popen.wait(120)
    assert "problem" not in game.output
    assert round_in_the_last_backup(windows) == 2
    log = (windows.data / "log.txt").read_text(encoding="utf-8")
    assert "Insurgency has stopped" in log and "Traceback" not in log

    # A newer download is in another folder. Its commands also run in a console, which can be closed.
    windows.unpacked = windows.unpacked.rename(windows.folder / "newer")
    console = windows.in_a_window("serve", "--no-browser")
    console.wait_for("Ctrl-C")
    before = set(windows.data.glob("backups/auto-*"))
    again = Visitor([windows.port])
    again.submit("/accounts/login/", "[name=password]", username="greta", password=PASSWORD)
    windows.close_the_window(console)
    assert set(windows.data.glob("backups/auto-*")) - before
    assert round_in_the_last_backup(windows) == 2
    assert "Traceback" not in console.output
