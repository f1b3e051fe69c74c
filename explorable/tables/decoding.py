"""Turn the bytes of a file into text, or say what kind of file it is instead."""

import re
from contextlib import suppress

from .limits import TableError

# Left to choose among every encoding, the library reads a short table with one accent as almost anything.
# Even one more Latin code page turns £ and € into letters, and so costs numbers; without it, a file in
# that code page only has some wrong letters in its names. Latin-1 takes the bytes that cp1252 lacks.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "cp1252", "latin_1"]
_SCRIPTS = ["cp1251", "gbk", "cp932", "cp949"]  # Windows in Cyrillic, Chinese, Japanese and Korean

_ADVICE = "Save the table as .csv or .xlsx, or copy its cells and paste them."
_NOT_TEXT = f"This file is not text in an encoding that the lab reads. {_ADVICE}"
_SIGNATURES = {
    "a PDF": (b"%PDF-",),
    "a picture": (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"),
    "an old Office file (.xls or .doc) or a workbook with a password": (b"\xd0\xcf\x11\xe0",),
    "a compressed archive": (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a", b"\xfd7zXZ"),
}
_MARKUP = {
    "a web page or XML": re.compile(r"<(?:!doctype|\?xml|html|head|body|table|svg|meta|div)\b", re.I),
    "rich text (.rtf)": re.compile(r"\{\\rtf"),
    "JSON": re.compile(r'\{\s*"|\[\s*[\[{]'),
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def decode(data: bytes) -> str:
    """The text in a file."""
    for kind, signatures in _SIGNATURES.items():
        if data.startswith(signatures):
            raise TableError(f"This is {kind}, which the lab cannot read. {_ADVICE}")

    # UTF-16 without its byte-order mark shows in the empty half of each digit.
    for encoding, halves in (("utf_16_le", data[1:2000:2]), ("utf_16_be", data[:2000:2])):
        if len(halves) / 2 < halves.count(0) and data[:2000].count(0) < 1.1 * halves.count(0):
            return data.decode(encoding, errors="replace").removeprefix("\ufeff")

    # Most files are UTF-8, and need not wait for the library to be downloaded.
    with suppress(UnicodeDecodeError):
        return data.decode()

    from charset_normalizer import from_bytes

    if (words := _words_of_another_script(data)) and (guess := from_bytes(words, cp_isolation=_SCRIPTS).best()):
        return data.decode(guess.encoding, errors="replace")

    # The library ranks encodings by how much the result looks like prose, which a table does not: it would
    # prefer garbage to a column of $−5. With a one-byte sample, the first that decodes the whole file wins.
    match = from_bytes(
        data, steps=1, chunk_size=1, threshold=10, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None:
        raise TableError(_NOT_TEXT)
    return str(match)


def _words_of_another_script(data: bytes) -> bytes:
    """Western words have an accent here and there. Those of other scripts are little else."""
    start = data[:20_000]
    if b"\0" in start:
        return b""
    words = [word for word in re.findall(rb"[A-z\x80-\xff]+", start) if not word.isascii()]
    foreign = [word for word in words if sum(byte > 127 for byte in word) >= max(3, 0.7 * len(word))]
    return b" ".join(foreign[:200]) if foreign and 3 * len(foreign) >= len({*words}) else b""


def plain_text(text: str) -> str:
    """The text with one kind of line end and no padding characters, unless it is clearly no table."""
    start = text[:2000].lstrip("\ufeff \t\r\n")
    if len(_CONTROL.findall(start)) > 2 + len(start) // 20:
        raise TableError(_NOT_TEXT)
    for kind, pattern in _MARKUP.items():
        if pattern.match(start):
            raise TableError(f"This is {kind}, which the lab cannot read. {_ADVICE}")
    for invisible in "\0\x1a\ufeff\u200b":
        text = text.replace(invisible, "")
    # Python's csv writer leaves \r\r\n on Windows when its file is opened in the default way.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
