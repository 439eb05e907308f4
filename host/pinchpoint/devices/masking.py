"""Finds secrets in text, in the forms that apps give them.

There is no end to the ways of encoding a secret, so the text is decoded instead, one layer at a
time, and each result is searched. Every decoded byte remembers where it came from.
"""

import base64
import html
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache, partial
from urllib.parse import unquote

MASK = "***"

# Enough for base64 of a JSON object, sent in a URL.
_MAX_LAYERS = 3
# Labels and exceptions' messages are cut to these lengths, which the agent counts in UTF-16.
_CLIPPED_LENGTHS = (120, 4000)
# A secret that is cut to fewer characters cannot be told from other text.
_TELLING_CHARS = 4
# The room that those few characters can take when they are escaped.
_UNTELLING_TAIL = 32
_LONG_NUMBER = 8

_Span = tuple[int, int]
_Piece = tuple[int, int, bytes]
"""A span of the text, and what it decodes to."""

_PERCENT = re.compile(rb"%[0-9a-fA-F]{2}")
_BACKSLASH = re.compile(
    rb"\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2})|\\u([0-9a-f]{4})|\\(.)", re.I
)
_ENTITY = re.compile(rb"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|\w{2,8});")
_BASE64 = re.compile(rb"[\w+/-]{4,}+(?:(?<=[\w+/-]{16})\s++[\w+/-]++)*+={0,2}")
_HEX = re.compile(rb"(?:[0-9a-f]{2}(?:, |[\s:,-])?(?:0x)?){3,}+[0-9a-f]?", re.I)
_CONTROLS = {b"n": b"\n", b"r": b"\r", b"t": b"\t", b"b": b"\b", b"f": b"\f"}
_URL_SAFE = bytes.maketrans(b"-_", b"+/")
_ELLIPSIS = rb"(?=\xe2\x80\xa6|\.\.\.)"
# What is left of an escape that was cut in two, and of a character that was.
_CUT_END = rb"(?:(?:%|\\u?|&#?)\w{0,6}|\?|[\x80-\xff]{1,3}){0,3}\Z"


class Mask:
    """Called with a text, it returns the text with `***` for each secret."""

    def __init__(self, secrets: Collection[str]) -> None:
        spellings = sorted({each for secret in secrets for each in _spellings(secret)})
        self._whole = [_pattern(each, may_be_cut=False) for each in spellings]
        self._cut = [_pattern(each, may_be_cut=True) for each in spellings]
        self._masked = lru_cache(maxsize=4096)(self._mask)
        self.is_in = lru_cache(maxsize=4096)(self._is_in)

    def __call__(self, text: str) -> str:
        return self._masked(text) if text and self._whole else text

    def _is_in(self, text: str) -> bool:
        """Whether this text, which was not cut short, holds a secret."""
        return any(_find(_encoded(text), self._whole, _MAX_LAYERS))

    def _mask(self, text: str) -> str:
        data, units = _encoded(text), len(text.encode("utf-16-le", "replace")) // 2
        patterns = self._cut if units >= min(_CLIPPED_LENGTHS) else self._whole
        spans = [_whole_words(data, *each) for each in _find(data, patterns, _MAX_LAYERS)]
        if units in _CLIPPED_LENGTHS or len(text) in _CLIPPED_LENGTHS:
            # Whatever it holds, so that its going says nothing about how a secret starts.
            spans.append((len(_encoded(text[:-_UNTELLING_TAIL])), len(data)))
        kept, done = [], -1
        for start, end in sorted(spans):
            if start > done:
                kept.append(data[max(done, 0) : start])
            done = max(done, end)
        return MASK.encode().join([*kept, data[done:]]).decode(errors="replace") if spans else text


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")


def _spellings(secret: str) -> set[str]:
    """Apps trim and normalise what is typed, and one that takes it for a URL decodes it."""
    plain = secret.strip() or secret
    normal = {unicodedata.normalize(form, plain) for form in ("NFC", "NFD")}
    return {plain, unquote(plain, errors="surrogateescape"), *normal} - {""}


def _pattern(secret: str, *, may_be_cut: bool) -> re.Pattern[bytes]:
    """Matches the secret in any case, and a telling start of it where the text leaves off."""
    # Long numbers are shown in groups, and an array of characters is printed with commas.
    is_long_number = len(secret) >= _LONG_NUMBER and secret.isdigit()
    gap = rb"(?:, |[ ().-]{1,2})??" if is_long_number else b"(?:, )??"
    parts = []
    for index, char in enumerate(secret):
        forms = {char, char.lower(), char.upper(), char.upper().lower(), char.title()}
        forms |= set({"i": "\u0130\u0131", " ": "+", "\u03c3": "\u03c2"}.get(char.lower(), ""))
        encoded = {_encoded(each) for each in forms} | {char.encode("latin-1", "ignore")} - {b""}
        choices = b"|".join(map(re.escape, sorted(encoded, key=lambda each: (-len(each), each))))
        ways = [(gap if index else b"") + b"(?:" + choices + b")"]
        if index >= _TELLING_CHARS:
            ways = [_CUT_END] * may_be_cut + ways + [_ELLIPSIS]
        parts.append(b"(?>" + b"|".join(ways) + b")")
    return re.compile(b"".join(parts))


def _find(data: bytes, patterns: list[re.Pattern[bytes]], layers: int) -> Iterator[_Span]:
    for pattern in patterns:
        at = 0
        while match := pattern.search(data, at):  # Two of them may overlap.
            yield match.span()
            at = match.start() + 1
    if not layers:
        return
    deeper = partial(_find, patterns=patterns, layers=layers - 1)
    for pieces in map(partial(_escapes, data), _UNESCAPERS.items()):
        if pieces:
            decoded, origins = _with_pieces(data, pieces)
            yield from ((origins[start][0], origins[end - 1][1]) for start, end in deeper(decoded))
    # A run goes as a whole, since its characters each hold bits of two bytes.
    for pattern, readings in ((_BASE64, _from_base64), (_HEX, _from_hex)):
        for run in pattern.finditer(data):
            if any(any(deeper(each)) for each in readings(run[0])):
                yield run.span()


def _escapes(
    data: bytes, unescaper: tuple[re.Pattern[bytes], Callable[[re.Match[bytes]], bytes]]
) -> list[_Piece]:
    pattern, decode = unescaper
    return [(*each.span(), decode(each)) for each in pattern.finditer(data)]


def _with_pieces(data: bytes, pieces: list[_Piece]) -> tuple[bytes, list[_Span]]:
    """The decoded text, and for each of its bytes the span that it came from."""
    decoded, origins, done = bytearray(), list[_Span](), 0
    for start, end, meaning in [*pieces, (len(data), len(data), b"")]:
        decoded += data[done:start] + meaning
        origins += [(at, at + 1) for at in range(done, start)] + [(start, end)] * len(meaning)
        done = end
    return bytes(decoded), origins


def _from_backslash(escape: re.Match[bytes]) -> bytes:
    if escape[4]:
        return _CONTROLS.get(escape[4], escape[4])
    units = bytes.fromhex(b"".join(filter(None, escape.groups())).decode())
    return _encoded(units.decode("utf-16-be", errors="replace"))


_UNESCAPERS: dict[re.Pattern[bytes], Callable[[re.Match[bytes]], bytes]] = {
    _PERCENT: lambda escape: bytes([int(escape[0][1:], 16)]),
    _BACKSLASH: _from_backslash,
    _ENTITY: lambda escape: _encoded(html.unescape(escape[0].decode())),
}


def _from_base64(run: bytes) -> Iterator[bytes]:
    """From each offset, since other letters may come just before it."""
    digits = b"".join(run.rstrip(b"=").translate(_URL_SAFE).split())
    for offset in range(4):
        rest = digits[offset:]
        yield base64.b64decode(rest[: len(rest) - (len(rest) % 4 == 1)] + b"==")


def _from_hex(run: bytes) -> Iterator[bytes]:
    digits = re.sub(rb"0x|[^0-9a-f]", b"", run.lower()).decode()
    for rest in (digits, digits[1:]):
        yield bytes.fromhex(rest[: len(rest) // 2 * 2])


def _whole_words(data: bytes, start: int, end: int) -> _Span:
    """What was left of a word, as in `la***`, would let the secret be guessed."""
    while start and data[start - 1 : start + 1].isalnum():
        start -= 1
    while end < len(data) and data[end - 1 : end + 1].isalnum():
        end += 1
    return start, end
