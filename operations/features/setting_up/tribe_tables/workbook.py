import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from .grid import Grid, GridRow, Unreadable, grid_of, too_many_fields
from .markup import plain

MAX_UNPACKED_MB = 10
MAX_PARTS = 1000
MAX_SHEETS = 100
# Empty cells and rows count too: one stray cell in a far corner makes millions of them.
MAX_AREA = 200_000
# openpyxl makes a large object of each style, name and merged range, however small it is in the file.
MAX_FORMATTING = 20_000

_XML = re.compile(rb"[\s\x00\xef\xbb\xbf\xfe\xff]*<")
_OPENING = re.compile(rb"<(?![/?])(?:[\w.-]{1,40}:)?(?:(c|v|f|t|is|si|row|sheet)[\s/>])?")


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def workbook_grids(data: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            _check_parts(package.infolist())
            _check_elements(package)
        with warnings.catch_warnings():
            # openpyxl warns of each feature that it would lose on saving.
            warnings.filterwarnings("ignore", module="openpyxl")
            return list(_grids(data))
    except Unreadable:
        raise
    except Exception as error:
        # A damaged part surfaces as whatever zipfile, zlib, the XML parser or openpyxl trips over.
        raise Unreadable(_("This workbook is damaged. Save it again, or paste the table instead.")) from error


def _check_parts(parts: list[zipfile.ZipInfo]) -> None:
    # The stated sizes can be trusted, since zipfile never unpacks more of a part than its stated size.
    if len(parts) > MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED_MB * 1024 * 1024:
        raise Unreadable(
            _("This workbook is too large: the limit is %(limit)s MB unpacked. Paste the table instead.")
            % {"limit": MAX_UNPACKED_MB}
        )
    usual = all(part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts)
    if not usual or not any(part.filename.startswith("xl/") for part in parts):
        raise Unreadable(
            _("This is not an xlsx workbook. Save it as xlsx or CSV, or paste the table instead.")
        )


def _check_elements(package: zipfile.ZipFile) -> None:
    counts: Counter[bytes | None] = Counter()
    for part in filter(_XML.match, map(package.read, package.infolist())):
        for tag in _OPENING.finditer(part):
            counts[tag[1]] += 1
            if counts[None] > MAX_FORMATTING:
                raise Unreadable(_("This workbook has too much formatting to read. Paste the table instead."))
            if counts[tag[1]] > (MAX_SHEETS if tag[1] == b"sheet" else MAX_AREA):
                raise too_many_fields()


def _grids(data: bytes) -> Iterator[Grid]:
    # openpyxl is imported late, since it costs memory and few processes ever meet a workbook.
    from openpyxl import load_workbook

    # It gives either the formulas or their saved results, so each sheet is read beside a twin.
    results = load_workbook(
        io.BytesIO(data), read_only=True, keep_links=False, data_only=True, rich_text=True
    )
    formulas = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    area = 0
    for sheet, twin in zip(results.worksheets, formulas.worksheets, strict=True):
        if sheet.sheet_state != "visible":
            continue
        # A sheet's stated size is often wrong, in either direction.
        sheet.reset_dimensions()
        twin.reset_dimensions()
        rows = []
        for line, (cells, twins) in enumerate(zip(sheet.rows, twin.rows, strict=True), 1):
            if (area := area + len(cells) + 1) > MAX_AREA:
                raise too_many_fields()
            rows.append(GridRow(line, list(map(_text, cells, twins)), sheet=sheet.title))
        yield grid_of(rows)


def _text(cell: Any, formula: Any) -> str:
    if cell.value is None:
        # A formula that was never worked out must not pass for an empty cell.
        unsaved = formula.data_type == "f" and cell.data_type != "str"
        return (formula.value if isinstance(formula.value, str) else "=…") if unsaved else ""
    if isinstance(cell.value, list):
        # The cell holds runs of text in different fonts. A run that is struck out is an old value.
        return plain("".join(" " if _is_struck(run) else str(run) for run in cell.value))
    if cell.data_type != "n":
        return plain(str(cell.value))
    if (cell.number_format or "").endswith("%") and not cell.number_format.endswith("\\%"):
        return f"{cell.value * 100:.12g}%"
    return f"{cell.value:.12g}"


def _is_struck(run: Any) -> bool:
    return not isinstance(run, str) and bool(run.font.strike)
