"""The list of slash commands that Discord gets, with their German descriptions and their suggestions."""

from discord import Interaction, Locale
from discord.app_commands import (
    Choice,
    TranslationContextLocation,
    TranslationContextTypes,
    Translator,
    locale_str,
)
from django.utils import translation
from django.utils.translation import gettext

from insurgency.rules import PLAYERS_CELL

from . import completing, playing, seats, team
from .answering import COMMANDS, complete

# A command is listed once its module is loaded.
SUBJECTS = (playing, seats, team)
order, vote = COMMANDS["order"], COMMANDS["vote"]


class Descriptions(Translator):
    """Only descriptions are translated, since the docs and the bot's answers use the commands' names."""

    async def translate(
        self, string: locale_str, locale: Locale, context: TranslationContextTypes
    ) -> str | None:
        places = (
            TranslationContextLocation.command_description,
            TranslationContextLocation.parameter_description,
        )
        if locale != Locale.german or context.location not in places:
            return None
        with translation.override("de"):
            return gettext(string.message)


@order.autocomplete("cells")
async def _cells(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await complete(interaction, completing.cells, typed)


@order.autocomplete("habitat")
@vote.autocomplete("habitat")
async def _habitats(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await complete(interaction, completing.habitats, typed)


@order.autocomplete("operation")
async def _operations(interaction: Interaction, typed: str) -> list[Choice[str]]:
    so_far = interaction.namespace
    return await complete(interaction, completing.operations, typed, so_far.cells or "", so_far.habitat or "")


@vote.autocomplete("operation")
async def _missions(interaction: Interaction, typed: str) -> list[Choice[str]]:
    habitat = interaction.namespace.habitat or ""
    return await complete(interaction, completing.operations, typed, PLAYERS_CELL, habitat)
