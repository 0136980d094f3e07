import os
import sys
import threading
import webbrowser
from contextlib import ExitStack, suppress
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from django.db import connection

from insurgency import environment
from insurgency.host import address, backups, container, database, lan, reach, stopping, webserver
from insurgency.host.doors import Doors
from insurgency.host.workers import embedded_beat, embedded_workers
from operations.bot.keeper import keeping_the_bot
from operations.management.arguments import port_number
from operations.reading.watches import changed
from operations.web.senders import sender_of
from tribes.accounts.first import first_account_path


class Command(BaseCommand):
    help = "Run Insurgency on this computer: the web server, its workers and backups."
    # The command prepares the database itself, once it knows that the port is free.
    needs_database = False
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        port = environment.text("PORT", "8000")
        parser.add_argument("--port", type=port_number, default=port, help="default: PORT, or 8000")
        parser.add_argument("--host", help="address to listen on, such as 0.0.0.0 in a container")
        parser.add_argument("--lan", action="store_true", help="let other devices on this network connect")
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")

    def handle(self, *args: Any, **options: Any) -> None:
        container.warn_without_volume()
        stopping.stop_on_signals()
        with suppress(KeyboardInterrupt), ExitStack() as running:
            host = options["host"] or ("0.0.0.0" if options["lan"] else "127.0.0.1")
            listener = running.enter_context(webserver.listen(host, options["port"]))
            database.prepare()
            database.refuse_if_damaged()
            running.enter_context(backups.serving(listener.getsockname()[1]))
            server = webserver.build(listener, changed, sender_of)
            doors = Doors(server, listener.getsockname()[1], lan_flag=options["lan"])
            address.share(doors.local_url)
            running.enter_context(reach.watching(None if options["host"] and not options["lan"] else doors))
            running.enter_context(embedded_workers())
            running.enter_context(embedded_beat())
            running.enter_context(keeping_the_bot())
            local_url = settings.PUBLIC_URL or doors.local_url
            lan_urls = [settings.PUBLIC_URL] if settings.PUBLIC_URL else doors.room_urls
            first_path = first_account_path()
            connection.close()
            in_the_room = options["lan"] or doors.room_urls
            self.announce(local_url, lan_urls if in_the_room else None, first_path, options["host"])
            if not options["no_browser"]:
                open_browser(local_url + (first_path or "/"))
            server.run()
        self.stdout.write("\nInsurgency has stopped.")

    def announce(
        self, local_url: str, lan_urls: list[str] | None, first_path: str | None, host: str | None
    ) -> None:
        parts = [f"Insurgency is running at {local_url}/\nIts data is in {settings.DATA_DIR}"]
        if far := address.chosen_url():
            parts.append(f"Players in other towns open {far}/")
        if lan_urls:
            parts += [f"Phones on this network can open {lan_urls[0]}/", lan.qr_code(lan_urls[0])]
            if lan_urls[1:]:
                parts.append(f"If that does not load, try {' or '.join(lan_urls[1:])}")
        elif lan_urls is not None:
            parts.append("This computer is on no network. Connect it, and invitations get its address.")
        elif host and not (settings.PUBLIC_URL or far):
            parts.append("To open it from elsewhere, set INSURGENCY_URL to the address that people use.")
        elif not (settings.PUBLIC_URL or far):
            parts.append("Only this computer can reach it. Let others in on the page Hosting, or with --lan.")
        if first_path:
            parts.append(f"Create the first account with this one-time link:\n  {local_url}{first_path}")
        self.stdout.write("\n\n".join([*parts, "Press Ctrl-C to stop."]))
        self.stdout.flush()


def open_browser(url: str) -> None:
    # With no desktop, Python would start a text browser on top of the server's own messages.
    if sys.platform == "linux" and not any(map(os.environ.get, ["DISPLAY", "WAYLAND_DISPLAY", "BROWSER"])):
        return
    threading.Thread(target=webbrowser.open, args=[url], name="browser", daemon=True).start()
