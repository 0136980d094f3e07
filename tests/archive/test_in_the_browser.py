from playwright.sync_api import expect

from operations.web.archive.forms import MAX_UPLOAD
from tests.support.browser import PHONE
from tests.support.cast import signed_in

from .saga import saga


def test_the_gm_downloads_the_archive_and_imports_it(website, transactional_db, new_page, tmp_path):
    table = saga()
    gm = new_page(base_url=website.url, viewport=PHONE)
    session = signed_in("greta").cookies["sessionid"].value
    gm.context.add_cookies([{"name": "sessionid", "value": session, "url": website.url}])
    gm.goto(table.url("archive"))
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Download the archive").click()

    gm.goto("/import/")
    field = gm.get_by_label("Archive")
    with (tmp_path / "large.json").open("wb") as large:
        large.truncate(MAX_UPLOAD + 1)
    field.set_input_files(large.name)
    assert "over 50 MB" in field.evaluate("field => field.validationMessage")
    field.set_input_files(download.value.path())
    gm.get_by_role("button", name="Import").click()
    expect(gm.get_by_text("The campaign is imported.")).to_be_visible()
    expect(gm.get_by_text("Nobody has claimed this seat yet")).to_have_count(3)
    expect(gm.locator("#status")).to_contain_text("The clock is held.")
    gm.get_by_role("button", name="Start the clock").click()
    expect(gm.locator("#status")).to_contain_text("Until")
