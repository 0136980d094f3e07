"""The bot's connection. It goes out to Discord, so the server needs no public address."""

import asyncio
import logging
from collections.abc import Callable

import discord
from aiohttp import ClientError
from discord.app_commands import CommandTree
from discord.backoff import ExponentialBackoff
from discord.gateway import DiscordWebSocket
from discord.http import Route
from django.conf import settings
from yarl import URL

from insurgency.errors import HostError
from insurgency.host.stored import discord_token
from operations.features.by_post.notices.bot_account import note_connected

from .answering import COMMANDS
from .commands import Descriptions

logger = logging.getLogger(__name__)

BEAT_SECONDS = 5


class Bot(discord.Client):
    def __init__(self, on_connected: Callable[[], None]) -> None:
        # Commands arrive without any of Discord's intents, so the bot asks for none and reads nobody's
        # messages.
        super().__init__(intents=discord.Intents.none(), allowed_mentions=discord.AllowedMentions.none())
        self.tree, self.on_connected = CommandTree(self), on_connected
        for command in COMMANDS.values():
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        await self.tree.set_translator(Descriptions())
        await self.tree.sync()

    async def on_connect(self) -> None:
        note_connected()
        self.on_connected()

    async def beat(self, touch: Callable[[], None]) -> None:
        while True:
            if self.ws and self.ws.open:
                touch()
                note_connected()
            await asyncio.sleep(BEAT_SECONDS)


async def run(on_connected: Callable[[], None], touch: Callable[[], None] = lambda: None) -> None:
    """Run the bot until cancelled. The library resumes a dropped gateway, and this retries if it gives up."""
    Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY = settings.DISCORD_API, URL(settings.DISCORD_GATEWAY)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    backoff = ExponentialBackoff(integral=False)
    while True:
        async with Bot(on_connected) as bot:
            beating = asyncio.create_task(bot.beat(touch))
            try:
                await bot.start(discord_token())
            except discord.LoginFailure:
                raise HostError("Discord refuses the bot's token. Copy it again.") from None
            # The library raises AttributeError if its very first connection to the gateway fails.
            except (OSError, ClientError, discord.DiscordException, AttributeError) as error:
                logger.warning("The bot cannot reach Discord, and will try again: %s", error)
            finally:
                beating.cancel()
        await asyncio.sleep(min(60, backoff.delay()))
