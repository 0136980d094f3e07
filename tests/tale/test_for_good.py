"""Rounds that a release played have tales, and those never change."""

import json
from pathlib import Path

import pytest
from django.utils import translation

from operations.features.story.tale.reading.tales import tales
from operations.state.scene import Scene
from tests.archive.saga import imported
from tribes.viewers import Viewer

from .telling import LANGUAGES

HERE = Path(__file__).parent


def all_tales():
    archive = json.loads((HERE.parent / "released/6488bf0/archive.json").read_text("utf-8"))
    campaign = imported(archive)
    for language in LANGUAGES:
        with translation.override(language):
            told = tales(Scene(Viewer.unseated(campaign)))
            assert list(told) == list(range(1, campaign.round_number))
            for tale in told.values():
                yield from (
                    f"# {tale.title}",
                    *tale.paragraphs,
                    *(f"- {p.text}" for p in tale.beside_the_tale),
                )


@pytest.mark.django_db
def test_the_rounds_of_a_released_archive_read_as_they_always_have():
    """If this fails for more than a corrected slip, the new lines belong in a new printing."""
    assert list(all_tales()) == (HERE / "released.txt").read_text("utf-8").splitlines()
