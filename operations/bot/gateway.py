"""The bot connects to Discord and lists its commands there, so the server needs no public address."""

import asyncio
import logging
from collections.abc import Callable

import discord
from aiohttp import ClientError
from discord.app_commands import CommandTree, TranslationContextTypes, Translator, locale_str
from discord.app_commands import TranslationContextLocation as Place
from discord.backoff import ExponentialBackoff
from discord.gateway import DiscordWebSocket
from discord.http import Route
from django.conf import settings
from django.utils import translation
from yarl import URL

from insurgency.errors import HostError
from insurgency.host.stored import discord_token
from operations.features.by_post.notices.addresses import bot_invitation
from operations.features.by_post.notices.bot_account import note_connected

from . import completing, playing, seats, team
from .answering import COMMANDS

logger = logging.getLogger(__name__)

BEAT_SECONDS = 5
# A command is listed, and gets its suggestions, once its module is loaded.
SUBJECTS = (playing, seats, team, completing)


class Descriptions(Translator):
    """Only descriptions are translated, since the docs and the bot's answers use the commands' names."""

    async def translate(
        self, string: locale_str, locale: discord.Locale, context: TranslationContextTypes
    ) -> str | None:
        places = (Place.command_description, Place.parameter_description)
        if locale != discord.Locale.german or context.location not in places:
            return None
        with translation.override("de"):
            return translation.gettext(string.message)


class Bot(discord.Client):
    def __init__(self) -> None:
        # Commands arrive without any of Discord's intents, so the bot asks for none and reads nobody's
        # messages.
        super().__init__(intents=discord.Intents.none(), allowed_mentions=discord.AllowedMentions.none())
        self.tree = CommandTree(self)
        for command in COMMANDS.values():
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        await self.tree.set_translator(Descriptions())
        await self.tree.sync()

    async def on_connect(self) -> None:
        note_connected()
        print(f"The Discord bot is connected. Add it to a server at {bot_invitation()}", flush=True)

    async def beat(self, touch: Callable[[], None]) -> None:
        while True:
            if self.ws and self.ws.open:
                touch()
                note_connected()
            await asyncio.sleep(BEAT_SECONDS)


async def run(touch: Callable[[], None] = lambda: None) -> None:
    """Run the bot until cancelled. The library resumes a dropped gateway, and this retries if it gives up."""
    Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY = settings.DISCORD_API, URL(settings.DISCORD_GATEWAY)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    backoff = ExponentialBackoff(integral=False)
    while True:
        async with Bot() as bot:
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
