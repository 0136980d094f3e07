"""The picture behind the map. Re-encoding keeps its pixels, and nothing else that the file held."""

import hashlib
import struct
from io import BytesIO
from threading import Lock
from typing import IO

from django.utils.translation import gettext as _
from PIL import Image, ImageOps, UnidentifiedImageError

from operations.models import ValleyPicture
from operations.play.storage import require_room
from operations.state import policy
from operations.state.game import acting
from tribes.errors import Refused
from tribes.models import Campaign, Seat
from tribes.viewers import Audience

MAX_MEGABYTES = 50
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
# Only a JPEG can be decoded at a fraction of its size. Any other takes some four bytes a pixel.
MAX_MEGAPIXELS = 65
MAX_JPEG_MEGAPIXELS = 210
SIDE = 1600
FORMATS = ("JPEG", "PNG", "WebP", "GIF", "AVIF", "TIFF")

# Pillow's own limit is below a phone's largest photo. Our limits are checked before any pixel is read.
Image.MAX_IMAGE_PIXELS = MAX_JPEG_MEGAPIXELS * 1_000_000

_decoding = Lock()


def open_picture(content: bytes, longest: int | None = None) -> Image.Image:
    """Decode a picture, scaling it down towards `longest` pixels a side where the format allows."""
    if len(content) > MAX_BYTES:
        words = _("A picture can be %(limit)s MB at most, and this one is larger.")
        raise Refused("file-too-large", words, limit=MAX_MEGABYTES)
    too_large = Refused(
        "too-many-pixels",
        _("A picture can have %(limit)s megapixels at most, or %(jpeg)s as a JPEG. Scale this one down."),
        limit=MAX_MEGAPIXELS,
        jpeg=MAX_JPEG_MEGAPIXELS,
    )
    try:
        image = Image.open(BytesIO(content), formats=FORMATS)
        # A progressive JPEG is held whole while it is decoded.
        scales = longest and image.format in ("JPEG", "MPO") and not image.info.get("progressive")
        if image.width * image.height > (MAX_JPEG_MEGAPIXELS if scales else MAX_MEGAPIXELS) * 1_000_000:
            raise too_large
        if longest:
            width, height = (max(1, side * longest // max(image.size)) for side in image.size)
            image.draft(None, (width, height))
        image.load()
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        words = _(
            "This is no picture in one of these formats: %(formats)s. SVG and PDF cannot be used. "
            "Save a HEIC photo as a JPEG first."
        )
        raise Refused("not-a-picture", words, formats=", ".join(FORMATS)) from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError, struct.error):
        raise Refused("picture-damaged", _("This picture is damaged or incomplete.")) from None
    return image


def _scaled_down(content: bytes) -> Image.Image:
    image = open_picture(content, SIDE)
    if image.mode.startswith("I"):
        # Converting 16-bit grey would clip nearly all of it to white.
        image = image.convert("I").point(lambda grey: grey / 256).convert("L")
    elif image.mode not in ("RGB", "RGBA", "L") or "transparency" in image.info:
        image = image.convert("RGBA")
    image.thumbnail((SIDE, SIDE))
    return ImageOps.exif_transpose(image).convert("RGBA")


def as_sheet(file: IO[bytes]) -> bytes:
    """Encode the picture as a square WebP, with transparent margins so that it keeps its shape."""
    with _decoding:  # Pictures are decoded one at a time, since each can take hundreds of megabytes.
        image = _scaled_down(file.read(MAX_BYTES + 1))
    side = max(image.size)
    sheet = Image.new("RGBA", (side, side))
    sheet.paste(image, ((side - image.width) // 2, (side - image.height) // 2))
    encoded = BytesIO()
    sheet.save(encoded, "WEBP", quality=82, method=2)
    return encoded.getvalue()


def store_picture(campaign: Campaign, webp: bytes) -> None:
    digest = hashlib.sha256(webp).hexdigest()[:16]
    ValleyPicture.objects.update_or_create(campaign=campaign, defaults={"webp": webp, "digest": digest})
    require_room(campaign)


def set_picture(seat: Seat, file: IO[bytes]) -> None:
    webp = as_sheet(file)
    with acting(seat, policy.EDIT_RULES) as game:
        store_picture(game.campaign, webp)
        game.touch(Audience.ALL)


def remove_picture(seat: Seat) -> None:
    with acting(seat, policy.EDIT_RULES) as game:
        if ValleyPicture.objects.filter(campaign=game.campaign).delete()[0]:
            game.touch(Audience.ALL)
