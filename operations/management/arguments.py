import re
from argparse import ArgumentTypeError
from collections.abc import Callable

from django.core.management.base import CommandError

from tribes.models import Campaign


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            raise ArgumentTypeError(f"{text!r} is not a whole number") from None
        if not lowest <= number <= highest:
            raise ArgumentTypeError(f"{number} is not between {lowest:,} and {highest:,}")
        return number

    return read


port_number = whole_number(0, 65535)


def find_campaign(given: object) -> Campaign:
    """Finds a campaign by its id, which is the number in its address."""
    text = str(given)
    is_id = re.fullmatch("[0-9]{1,9}", text)
    if not (is_id and (campaign := Campaign.objects.filter(pk=text).first())):
        raise CommandError(
            f"There is no campaign {text!r}. Its id is the number in its address: /campaigns/ID/.",
            returncode=2,
        )
    return campaign
