"""The sample tables, and helpers that write and read variants of them."""

import io
import zipfile
from pathlib import Path

import openpyxl
from msgspec.structs import astuple

from operations.features.setting_up.tribe_tables.grid import Unreadable
from operations.features.setting_up.tribe_tables.reading import beyond_doubt, tables_in

SAMPLES = Path(__file__).parent / "samples"
HEAD = "Tribe,Population,Insurgency,Cells\n"
TWO = [("Dog", 200, 5, 0), ("Ape", 180, 45, 1)]
ROWS = [("Tribe", "Population", "Insurgency", "Cells"), *TWO]


def reading_of(source):
    return beyond_doubt(tables_in(source))


def tribes_in(source):
    reading = reading_of(source)
    assert reading.problems == []
    return [astuple(tribe) for tribe in reading.tribes]


def trouble_with(source):
    try:
        return "\n".join(reading_of(source).problems)
    except Unreadable as trouble:
        return str(trouble)


def workbook(*sheets, change=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Sheet {number}")
        for row in rows:
            sheet.append(row)
    if change:
        change(book.worksheets[-1])
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def with_sheet_xml(data, old, new, within="xl/worksheets/sheet1.xml"):
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        assert old in source.read(within)
        for name in source.namelist():
            part = source.read(name)
            copy.writestr(name, part.replace(old, new) if name == within else part)
    return saved.getvalue()
