"""The picture behind the map. Re-encoding keeps its pixels, and nothing else that the file held."""

import hashlib
import struct
from io import BytesIO
from typing import IO

from django.utils.translation import gettext as _
from PIL import Image, ImageOps, UnidentifiedImageError

from tribes.errors import Refused
from tribes.models import Campaign, Seat
from tribes.viewers import Audience

from ..game import play
from ..models import ValleyPicture

MAX_BYTES = 10 * 1024 * 1024
MAX_PIXELS = 25_000_000
SIDE = 1600
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def open_picture(content: bytes) -> Image.Image:
    """The decoded picture. Its size is checked before any pixel is."""
    if len(content) > MAX_BYTES:
        raise Refused(_("A picture can be 10 MB at most, and this one is larger."))
    too_large = Refused(_("A picture can have 25 megapixels at most. Scale this one down."))
    try:
        image = Image.open(BytesIO(content), formats=FORMATS)
        if image.width * image.height > MAX_PIXELS:
            raise too_large
        image.load()
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise Refused(
            _("This is not a JPEG, PNG, WebP or GIF picture. SVG and PDF cannot be used.")
        ) from None
    except (OSError, SyntaxError, ValueError, EOFError, struct.error):
        raise Refused(_("This picture is damaged or incomplete.")) from None
    return image


def as_sheet(file: IO[bytes]) -> bytes:
    """A square WebP like the map's sheet, with clear margins so that the picture keeps its shape."""
    image = ImageOps.exif_transpose(open_picture(file.read(MAX_BYTES + 1)))
    if image.mode.startswith("I"):
        # Converting 16-bit grey would clip nearly all of it to white.
        image = image.point(lambda grey: grey / 256).convert("L")
    image = image.convert("RGBA")
    image.thumbnail((SIDE, SIDE))
    side = max(image.size)
    sheet = Image.new("RGBA", (side, side))
    sheet.paste(image, ((side - image.width) // 2, (side - image.height) // 2))
    encoded = BytesIO()
    sheet.save(encoded, "WEBP", quality=82, method=2)
    return encoded.getvalue()


def store_picture(campaign: Campaign, webp: bytes) -> None:
    digest = hashlib.sha256(webp).hexdigest()[:16]
    ValleyPicture.objects.update_or_create(campaign=campaign, defaults={"webp": webp, "digest": digest})


def set_picture(seat: Seat, file: IO[bytes]) -> None:
    webp = as_sheet(file)
    with play(seat.campaign_id, seat) as game:
        store_picture(game.campaign, webp)
        game.touch(Audience.ALL)


def remove_picture(seat: Seat) -> None:
    with play(seat.campaign_id, seat) as game:
        if ValleyPicture.objects.filter(campaign=game.campaign).delete()[0]:
            game.touch(Audience.ALL)
