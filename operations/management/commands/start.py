import os
import signal
import threading
import time
import webbrowser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandParser
from django.db import connection
from django.utils.translation import gettext_lazy as _
from filelock import Timeout

from insurgency import environment
from insurgency.errors import HostError
from insurgency.host import autostart, backups, database, desktop
from insurgency.trouble import find_fault
from operations.features.safekeeping.restoring.rescue import rescue_if_damaged
from operations.management.arguments import port_number
from tribes.accounts.first import first_account_path

LOOK_SECONDS = 0.1
STOP_LOOK_SECONDS = 0.5
# The wait is long, since another start may be upgrading a large database on a slow laptop.
PATIENCE_SECONDS = 300


class Command(BaseCommand):
    help = "What a double click runs: open the game in the browser, and serve it unless it is running."
    needs_database = False
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        port = environment.text("PORT") or None
        parser.add_argument("--port", type=port_number, default=port, help="the first to try")
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")

    def handle(self, *args: Any, **options: Any) -> None:
        self.wants_browser, self.wanted_port = not options["no_browser"], options["port"]
        database.make_data_folder()
        give_up = time.monotonic() + PATIENCE_SECONDS
        while not self.run_or_find():
            if time.monotonic() > give_up:
                words = _("Insurgency is running already, but does not answer. Restart the computer.")
                raise HostError.in_every_language(words)
            time.sleep(LOOK_SECONDS)

    def run_or_find(self) -> bool:
        """Runs the game or opens the running one. Returns False while another is starting or stopping."""
        try:
            turn = desktop.turn().acquire()
        except Timeout:
            other = desktop.last_start()
            # A game with a damaged database may not even show the button that stops it.
            if other and (other.is_older or (desktop.answers(other.port) and find_fault())):
                desktop.ask_to_stop()
                return False
            return other is not None and not desktop.is_asked_to_stop() and self.show(other.port)
        with turn:
            if port := backups.serving_port():
                return self.show(port)
            self.run()
        return True

    def run(self) -> None:
        rescue_if_damaged(by_hand=self.wants_browser)
        database.refuse_if_newer()
        port = desktop.free_port(self.wanted_port)
        desktop.note_start(port)
        # After an upgrade, the computer is to start this folder and not the old one.
        with suppress(OSError):
            if autostart.is_on():
                autostart.turn_on()
        with desktop.output_in_log() as caller:
            threading.Thread(target=self.attend, args=[port, caller], name="desktop", daemon=True).start()
            call_command("serve", "--no-browser", f"--port={port}")

    def attend(self, port: int, caller: int) -> None:
        while not self.show(port):
            time.sleep(LOOK_SECONDS)
        # The Windows launcher closes its "starting" notice as soon as it reads anything.
        with suppress(OSError):
            os.write(caller, b"\n")
        while not desktop.is_asked_to_stop():
            time.sleep(STOP_LOOK_SECONDS)
        signal.raise_signal(signal.SIGTERM)

    def show(self, port: int) -> bool:
        if not desktop.answers(port):
            return False
        url = (settings.PUBLIC_URL or f"http://127.0.0.1:{port}") + (first_account_path() or "/")
        connection.close()
        print(f"Open {url}", flush=True)
        if self.wants_browser:
            # Some browsers return only once they are closed.
            threading.Thread(target=webbrowser.open, args=[url], name="browser").start()
        return True
