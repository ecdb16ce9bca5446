"""Reads the signature tables of pqm4's benchmarks.csv: speed, memory, hashing and size."""

import re
from dataclasses import dataclass, field
from typing import Any

from pqrig.errors import InputError
from pqrig.published import described, spreadsheet
from pqrig.published.model import PublishedFigure
from pqrig.typed_files import validated

PQM4_BOARD = "nucleo-l4r5zi"
MAX_BYTES = 8 * 2**20

_OPERATIONS = {"keygeneration": "keypair", "sign": "sign", "verify": "verify"}
_QUANTITIES = {
    "cyclesmean": "cycles",
    "cyclesmin": "cycles_min",
    "cyclesmax": "cycles_max",
    "bytes": "stack",
    "%": "hashing_share",
}
_COLUMNS = {
    heading + unit: (operation, quantity)
    for heading, operation in _OPERATIONS.items()
    for unit, quantity in _QUANTITIES.items()
} | {f"{section}bytes": ("code", section) for section in ("text", "data", "bss")}
_TITLES = {f"{table}evaluation" for table in ("speed", "memory", "hashing", "size")}
_EXECUTIONS = re.compile(r"(.*?) ?\((\d{1,9}) executions?\)", re.IGNORECASE | re.ASCII)
_ABSENT = {"", "-", "–", "—", "n/a", "#n/a", "na", "null", "none"}
_ROUNDED = "A spreadsheet rounded some of these numbers."


@dataclass
class _Entry:
    scheme: str
    implementation: str
    runs: int | None = None
    rounded: bool = False
    values: dict[str, dict[str, float]] = field(default_factory=dict)


def parse(content: bytes, origin: str, *, source: str, board: str = PQM4_BOARD) -> list[PublishedFigure]:
    if len(content) > MAX_BYTES:
        raise InputError(f"{origin} is larger than {MAX_BYTES >> 20} MiB, which no benchmarks.csv is")
    entries: dict[tuple[str, str], _Entry] = {}
    headings: list[str] = []
    about_signatures = True
    numerals = spreadsheet.Numerals()
    for line, cells in spreadsheet.rows(content, origin, "Scheme"):
        keys = [re.sub(r"[^a-z%]", "", cell.lower()) for cell in cells]
        if "scheme" in keys and "implementation" in keys:
            headings = keys
            if any(key.startswith(("encapsulation", "sign")) for key in keys):
                about_signatures = any(key.startswith("sign") for key in keys)
        elif {"signatureschemes", "keyencapsulationschemes"} & set(keys):
            headings, about_signatures = [], "signatureschemes" in keys
        elif _TITLES & set(keys):
            headings = []
        elif headings and about_signatures:
            where = f"{origin}, line {line}"
            _require_board(dict(zip(headings, cells, strict=False)), board, where)
            _add_row(entries, headings, cells, where, numerals)
    if not entries:
        raise InputError(
            f"{origin} has no signature figures. pqm4's benchmarks.csv has tables headed "
            "'Scheme,Implementation,…' under 'Signature Schemes'"
        )
    return [_figure(entry, source, board, origin) for entry in entries.values()]


def _require_board(row: dict[str, str], board: str, where: str) -> None:
    """Our own exports say where each row comes from, and an import must not relabel it."""
    origin, platform = row.get("origin", "").lower(), row.get("platform", "")
    if origin in ("modelled", "simulated"):
        raise InputError(f"{where}: these figures are {origin}, and only those of a board can be imported")
    if origin in ("board", "published") and platform and _name(platform).casefold() != board.casefold():
        raise InputError(
            f"{where}: these figures are from {platform}, not {board}; import each with its --board"
        )


def _add_row(
    entries: dict[tuple[str, str], _Entry],
    headings: list[str],
    cells: list[str],
    where: str,
    numerals: spreadsheet.Numerals,
) -> None:
    row = dict(zip(headings, cells, strict=False))
    scheme, implementation = (_name(row.get(key, "")) for key in ("scheme", "implementation"))
    numbers = {
        _COLUMNS[key]: cell for key, cell in row.items() if key in _COLUMNS and cell.lower() not in _ABSENT
    }
    if not numbers or (scheme.lower() in ("total", "sum") and not implementation):
        return
    if not scheme or not implementation:
        raise InputError(f"{where}: figures need both a scheme and an implementation")
    if _spills(headings, cells):
        raise InputError(f"{where}: more cells than headings; put quotes around numbers that hold a comma")
    executions = _EXECUTIONS.fullmatch(scheme)
    scheme = executions[1] if executions else scheme
    # The four tables are joined by name, also where a spreadsheet has put a capital letter in one.
    entry = entries.setdefault((scheme.casefold(), implementation.casefold()), _Entry(scheme, implementation))
    entry.runs = int(executions[2]) if executions else entry.runs
    for (group, quantity), cell in numbers.items():
        try:
            read = spreadsheet.percentage if quantity == "hashing_share" else numerals.whole_number
            value = read(cell)
        except ValueError as error:
            raise InputError(f"{where}: {cell[:40]!r} {error}") from error
        if entry.values.setdefault(group, {}).setdefault(quantity, value) != value:
            raise InputError(f"{where}: {scheme} {implementation} appears twice, with different figures")
        entry.rounded |= spreadsheet.is_rounded(cell)


def _spills(headings: list[str], cells: list[str]) -> bool:
    """Whether a digit stands just right of the table, where an unquoted comma in a number pushes it."""
    width = max(index for index, key in enumerate(headings) if key) + 1
    return len(cells) > width and cells[width][:1].isdigit()


def _name(cell: str) -> str:
    """Without a typed full stop, or the apostrophe that keeps a name from being run as a formula."""
    cell = cell.removesuffix(".")
    return cell[1:] if cell[:2] in ("'=", "'+", "'-", "'@") else cell


def _figure(entry: _Entry, source: str, board: str, origin: str) -> PublishedFigure:
    operations: dict[str, dict[str, Any]] = dict(entry.values)
    code = operations.pop("code", None)
    for values in operations.values():
        # pqm4 counts only its own hash functions, so 0 % means that the scheme brought others.
        values["hashing_share"] = values.get("hashing_share") or None
    fields = {
        "scheme": entry.scheme,
        "implementation": entry.implementation,
        "board": board,
        "source": source,
        "note": _ROUNDED if entry.rounded else None,
        "runs": entry.runs,
        "code": code,
        "operations": operations,
    }
    return described(validated(fields, PublishedFigure, f"{origin}, {entry.scheme}"))
