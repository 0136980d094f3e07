"""Opens the product's pages in Chromium, and saves what they show as small WebP files."""

from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from unittest.mock import patch

from django.core.handlers.wsgi import WSGIHandler
from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from insurgency.host import reach
from insurgency.host.doors import Doors
from insurgency.paths import PICTURES
from operations.reading.watches import changed
from tests.support import needs
from tests.support.browser import FLAGS
from tests.support.browsing import open_as
from tests.support.playing import SHORT_PHONE
from tests.support.website import running

LOCALES = {"en": "en-GB", "de": "de-DE"}
PHONE = {"viewport": SHORT_PHONE, "device_scale_factor": 1.5, "has_touch": True, "is_mobile": True}
WIDE = {"viewport": {"width": 1100, "height": 700}}
MAX_BYTES = 60_000


@dataclass
class Camera:
    browser: Browser
    url: str
    language: str
    wanted: list[str]

    def take(self, name, who, path, device, prepare=None, part=None):
        """Opens `path` as `who`, calls `prepare(page)`, and saves the screen or the element `part`."""
        if name not in self.wanted:
            return
        with self.browser.new_context(
            base_url=self.url,
            locale=LOCALES[self.language],
            color_scheme="light",
            reduced_motion="reduce",
            service_workers="block",
            **device,
        ) as context:
            page = open_as(who, context.new_page(), path)
            if prepare:
                prepare(page)
            page.evaluate("document.fonts.ready")
            # The play screen fetches its news and its outlook after it has loaded.
            page.wait_for_timeout(700)
            shot = (page.locator(part) if part else page).screenshot(animations="disabled")
        file = PICTURES / self.language / f"{name}.webp"
        file.parent.mkdir(parents=True, exist_ok=True)
        print(f"{self.language}/{file.name}: {file.write_bytes(as_webp(shot)) / 1000:.0f} kB")


def as_webp(png):
    """Returns the picture at the best quality that fits into MAX_BYTES."""
    picture = Image.open(BytesIO(png)).convert("RGB")
    for quality in range(80, 25, -5):
        picture.save(webp := BytesIO(), "WEBP", quality=quality, method=6)
        if webp.tell() <= MAX_BYTES:
            return webp.getvalue()
    raise ValueError(f"The picture does not fit into {MAX_BYTES} bytes. Show a smaller part of the page.")


@contextmanager
def cameras(wanted):
    """Starts the server and the browser, and gives a camera for each language."""
    with (
        running(WSGIHandler(), changed) as server,
        # The page Hosting asks who will play only if the server could open further sockets.
        patch.object(reach, "doors", Doors(server, server.port)),
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=needs.chromium(), args=FLAGS) as browser,
    ):
        yield [Camera(browser, server.url, language, wanted) for language in LOCALES]
