"""Passes a Discord interaction to Django and back, within the three seconds that Discord allows."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial, update_wrapper
from typing import Any, TypeVar

from discord import Interaction, NotFound, Thread, app_commands
from django.conf import settings
from django.db import close_old_connections
from django.utils import translation
from django.utils.translation import gettext as _

from insurgency.trouble import trouble_behind
from operations.features.by_post.notices.discord_text import MAX_LENGTH, cut, escape
from operations.features.safekeeping.moving import require_not_moved
from operations.models.orders import MAX_NOTE
from operations.state.database import snapshot
from tribes.errors import Refused

from .asking import Answer, Asker, Choices

logger = logging.getLogger(__name__)
T = TypeVar("T")
Work = TypeVar("Work", bound=Callable[..., Answer])
Offer = TypeVar("Offer", bound=Callable[..., Choices])

Short = app_commands.Range[str, 1, 200]
Note = app_commands.Range[str, 1, MAX_NOTE]
COMMANDS: dict[Callable[..., Answer], app_commands.Command[Any, ..., None]] = {}

# Suggestions cannot be deferred, so they get half of Discord's three seconds. The rest is for the network.
PATIENCE_SECONDS = 1.5
# Suggestions have their own threads, so that commands waiting for a campaign's lock do not hold them up.
_COMMANDS, _COMPLETIONS = ThreadPoolExecutor(4, "bot"), ThreadPoolExecutor(2, "bot-completion")


def _asker(interaction: Interaction) -> Asker:
    ids = interaction.channel_id, getattr(interaction.channel, "parent_id", None)
    language = str(interaction.locale)[:2]
    user, may = interaction.user, interaction.app_permissions
    may_write = may.send_messages_in_threads if isinstance(interaction.channel, Thread) else may.send_messages
    return Asker(
        str(user.id),
        user.display_name,
        language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE,
        tuple(str(id) for id in ids if id and interaction.guild_id),
        may.view_channel and may_write and may.embed_links and may.attach_files,
    )


def _in_django(work: Callable[..., T], failed: Callable[[str], T], asker: Asker, **options: Any) -> T:
    close_old_connections()
    with translation.override(asker.language):
        try:
            require_not_moved()
            with snapshot():
                return work(asker, **options)
        except Refused as refusal:
            return failed(str(refusal))
        except Exception as error:
            if trouble := trouble_behind(error):
                return failed(str(trouble.label))
            logger.exception("The bot's %s failed.", work.__name__)
            return failed(_("That did not work. The host's log says why."))
        finally:
            close_old_connections()


def _refusal(words: str) -> Answer:
    return Answer(f"✕ {cut(escape(words), MAX_LENGTH - 2)}")


def slash(name: str, description: str, /, **options: str) -> Callable[[Work], Work]:
    """List a function as a slash command. Its parameters after the asker are the options described here."""

    def register(work: Work) -> Work:
        async def callback(interaction: Interaction, **chosen: Any) -> None:
            await _answer(interaction, work, chosen)

        # Discord's library reads the options from the callback's signature, which this makes that of `work`.
        update_wrapper(callback, work)
        app_commands.describe(**options)(callback)
        COMMANDS[work] = app_commands.Command(name=name, description=description, callback=callback)
        return work

    return register


async def _answer(interaction: Interaction, command: Callable[..., Answer], chosen: dict[str, Any]) -> None:
    """Carry out a command only after Discord has accepted that an answer will follow.

    A resumed gateway replays old commands, whose askers were told long ago that they had failed.
    """
    try:
        # The deferral fixes who sees the answer, so a public answer is a second message.
        await interaction.response.defer(ephemeral=True)
    except NotFound:
        logger.info("The bot's %s arrived too late, and was not carried out.", command.__name__)
        return
    work = partial(_in_django, command, _refusal, _asker(interaction), **chosen)
    text, public = await asyncio.get_running_loop().run_in_executor(_COMMANDS, work)
    await interaction.edit_original_response(content="✓" if public else text)
    if public:
        await interaction.followup.send(text, suppress_embeds=True)


def suggests(command: Callable[..., Answer], option: str, *others: str) -> Callable[[Offer], Offer]:
    """List a function as suggesting an option. It gets what is `typed` there, and the `others` so far."""

    def register(offer: Offer) -> Offer:
        @COMMANDS[command].autocomplete(option)
        async def callback(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
            so_far = {name: getattr(interaction.namespace, name) or "" for name in others}
            work = partial(_in_django, offer, lambda words: [], _asker(interaction), typed=typed, **so_far)
            working = asyncio.get_running_loop().run_in_executor(_COMPLETIONS, work)
            try:
                found = await asyncio.wait_for(working, PATIENCE_SECONDS)
            except TimeoutError:
                return []
            return [app_commands.Choice(name=words, value=value) for words, value in found]

        return offer

    return register
