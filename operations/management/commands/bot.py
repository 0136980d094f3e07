import asyncio
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from insurgency.errors import HostError
from insurgency.host import heartbeat, stopping


class Command(BaseCommand):
    help = "Run the Discord bot alone. `serve` runs it by itself once it has a token."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        heartbeat.add_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.DISCORD_TOKEN:
            raise HostError(
                "Set INSURGENCY_DISCORD_TOKEN to the bot's token. The host's guide has the steps."
            )
        # The import is late, so that no other command has to load Discord's library.
        from operations.bot.gateway import run

        stopping.stop_on_signals()
        with suppress(KeyboardInterrupt):
            asyncio.run(run(file.touch) if (file := options["heartbeat"]) else run())
