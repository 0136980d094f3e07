from contextlib import nullcontext, suppress
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from insurgency.celery import require_redis
from insurgency.host import address, backups, database, reach, stopping, webserver
from operations.bot.keeper import keeping_the_bot
from operations.management.arguments import port_number
from operations.reading.watches import changed
from operations.web.senders import sender_of
from tribes.accounts.first import first_account_path


class Command(BaseCommand):
    help = "Run the web server alone, beside separate `worker` and `beat` processes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="address to listen on; default: 127.0.0.1")
        parser.add_argument("--port", type=port_number, default=8000, help="default: 8000")
        parser.add_argument("--threads", type=int, default=webserver.THREADS, help="default: %(default)s")

    def handle(self, *args: Any, **options: Any) -> None:
        require_redis("web")
        if options["threads"] < 1:
            raise CommandError("--threads must be at least 1.")
        database.refuse_if_damaged()
        stopping.stop_on_signals()
        with suppress(KeyboardInterrupt), webserver.listen(options["host"], options["port"]) as listener:
            port = listener.getsockname()[1]
            address.share(f"http://127.0.0.1:{port}")
            server = webserver.build(listener, changed, sender_of, options["threads"])
            if first_path := first_account_path():
                self.stdout.write("Create the first account with this one-time link:")
                self.stdout.write(f"  {settings.SITE_URL}{first_path}")
            connection.close()
            self.stdout.write(f"Listening on {options['host']}, port {port}, for {settings.SITE_URL}/")
            self.stdout.flush()
            # A token in the environment is for a separate `bot` process.
            bot = nullcontext() if settings.DISCORD_TOKEN else keeping_the_bot()
            with backups.serving(port), reach.watching(), bot:
                server.run()
