from typing import ClassVar

from django.utils.translation import gettext_lazy

from operations.events.happening import Lasting


class SeedsLeftBehind(Lasting, frozen=True):
    """The log before this may lack seeds that were still secret. Rolls made with them stand as recorded."""

    sentence: ClassVar = gettext_lazy(
        "The campaign is imported without the seeds that were still secret, so new ones are drawn."
    )
