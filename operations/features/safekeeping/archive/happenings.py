from typing import ClassVar

from django.utils.translation import gettext_lazy

from operations.events.happening import Lasting


class ArchiveImported(Lasting, frozen=True):
    sentence: ClassVar = gettext_lazy(
        "The campaign is imported. The archive's seeds may have been seen, so new ones are drawn."
    )
