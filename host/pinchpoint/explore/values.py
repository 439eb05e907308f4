"""A value for a field, and how the words of a hint or of an error narrow it down."""

import re
from dataclasses import dataclass, replace
from datetime import date
from itertools import cycle, islice

# Names and addresses are those reserved for examples, so nobody real is ever contacted.
SAMPLES = {
    "email": "tester@example.com",
    "password": "Secret-123",
    "url": "https://example.com/",
    "number": "12",
    "phone": "2025550123",
    "date": "01/02/2003",
    "time": "10:30",
    "text": "Sample text",
    "word": "sampletext",
    "one": "1",
    "digits": "123456",
    # Also Base32, as keys are often given.
    "capitals": "ABCDEFGHIJKLMNOP",
    "ip": "192.0.2.1",
    "colour": "#336699",
}
_KIND_BY_WORD = {
    **dict.fromkeys(("email", "mail"), "email"),
    "passw": "password",
    **dict.fromkeys(("url", "uri", "website", "link"), "url"),
    **dict.fromkeys(("phone", "mobile"), "phone"),
    **dict.fromkeys(("birth", "date"), "date"),
    **dict.fromkeys(("amount", "price", "count", "quantity", "number", "port", "age"), "number"),
    **dict.fromkeys(("otp", "passcode", "verification", "zip"), "digits"),
}
_KIND_BY_COMPLAINT = {
    r"e-?mail": "email",
    r"\burl\b|\blink\b|web ?(site|address)": "url",
    r"phone": "phone",
    r"\bip\b": "ip",
    r"base ?32|upper ?case only|only (capital|upper)": "capitals",
    r"colou?r": "colour",
    r"digits only|only (contain )?(digits|numbers)|\bnumeric|\d[- ]digit": "digits",
    r"(be|not|enter|valid) (an? )?(whole |valid |positive )?(number|integer|amount)": "number",
    r"letters only|only (contain )?(letters|lower)|alphanumeric": "word",
    r"(no|contain|without) (white ?)?space": "word",
}
# For a field that is refused with no reason that we can read.
_GUESSES = ("word", "digits", "number", "capitals", "url", "email")
_NUMERIC_GUESSES = ("one", "digits", "phone")
_MAX_LENGTH = 400

_N = r"[$€£]?(-?\d{1,9})"
_UNIT = r"\s*(?:char|digit|letter|symbol|sign)"
_LEAST = (
    rf"(?:at least|minimum(?: \w+)*?|min\.?|no (?:less|fewer) than)\W+{_N}"
    rf"|{_N}(?: \w+)? or (?:more|longer|older|greater|above)"
)
_MOST = (
    rf"(?:at most|maximum(?: \w+)*?|max\.?|no more than|up to|not? (?:be longer than|exceed))"
    rf"\W+{_N}|{_N}(?: \w+)? or (?:less|fewer)"
)
_DATE_FORMAT = re.compile(r"\b(?:yyyy|yy|mm|dd)(?:[-/.](?:yyyy|yy|mm|dd)){1,2}\b")
_A_DAY = date(2003, 2, 1)


def kind_named(names: str) -> str:
    """What a field or a key with these names is for."""
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", names)]
    if "pin" in words or "code" in words:
        return "digits"
    hinted = (kind for start, kind in _KIND_BY_WORD.items() for w in words if w.startswith(start))
    return next(hinted, "text")


@dataclass(frozen=True)
class Wanted:
    """All that is known of the text that a field takes."""

    kind: str = "text"
    shortest: int = 0
    longest: int = _MAX_LENGTH
    lowest: int | None = None
    highest: int | None = None
    prefix: str = ""
    suffix: str = ""
    example: str = ""
    guesses: int = 0

    def text(self) -> str:
        if self.example:
            return self.example
        if self.lowest is not None or self.highest is not None:
            number = max(int(SAMPLES["number"]), self.lowest or -(10**9))
            return str(number if self.highest is None else min(number, self.highest))
        sample = SAMPLES.get(self.kind, SAMPLES["text"])
        if self.longest == 1:
            sample = "1"  # One of a row of boxes for a code.
        if self.prefix and not sample.startswith(self.prefix):
            sample = self.prefix + sample.rpartition("://")[2]
        if self.suffix.startswith("@"):
            sample = sample.partition("@")[0]
        filler = cycle("7890123456" if sample.isdigit() else sample.replace(" ", "")[:6])
        sample += "".join(islice(filler, max(self.shortest - len(sample + self.suffix), 0)))
        return sample[: max(self.longest - len(self.suffix), 1)] + self.suffix

    def told(self, words: str) -> "Wanted":
        """With what a hint or an error says of it."""
        folded = " ".join(words.lower().split())
        wanted = self._with_kind(folded)._with_bounds(folded)
        if affix := re.search(
            r"(start|begin|end)s? with\W?\s*[\"'\u201c\u2018]?([^\s\"'\u201d\u2019,]+)", words, re.I
        ):
            text = affix[2].rstrip(".")
            if text.lower() not in ("a", "an"):
                is_end = affix[1].lower() == "end"
                wanted = replace(wanted, suffix=text) if is_end else replace(wanted, prefix=text)
        if re.search(r"special|symbol", folded) and wanted.kind == "password":
            wanted = replace(wanted, suffix="!")
        if pattern := _DATE_FORMAT.search(folded):
            codes = {"yyyy": "%Y", "yy": "%y", "mm": "%m", "dd": "%d"}
            return replace(
                wanted, example=_A_DAY.strftime(re.sub(r"\w+", lambda m: codes[m[0]], pattern[0]))
            )
        example = re.search(
            r"(?:e\.g\.?|for example|example:|such as|like)[:,]? "
            r"[\"'\u201c\u2018]?([^\s\"'\u201d\u2019)]+)",
            words,
            re.I,
        )
        return replace(wanted, example=example[1].rstrip(".,")) if example else wanted

    def refused(self, words: str, *, takes_text: bool = True) -> "Wanted":
        """Something else, which meets the complaint if that can be read."""
        wanted, folded = self.told(words), words.lower()
        if wanted.text() != self.text():
            return wanted
        length = len(self.text())
        if "too short" in folded or "weak" in folded:
            return replace(
                wanted, shortest=min(2 * length, _MAX_LENGTH), suffix="!" * ("weak" in folded)
            )
        if "too long" in folded:
            return replace(wanted, longest=max(length // 2, 1), shortest=0)
        if re.search(r"exists|taken|in use|unique|duplicate", folded):
            return replace(wanted, prefix=f"{wanted.prefix}a", example="")
        if self.kind == "password":
            return replace(wanted, shortest=length + 6, suffix="!")
        guesses = _GUESSES if takes_text else _NUMERIC_GUESSES
        kind = guesses[self.guesses % len(guesses)]
        return Wanted(kind, self.shortest, self.longest, guesses=self.guesses + 1)

    def _with_kind(self, words: str) -> "Wanted":
        kinds = (kind for sign, kind in _KIND_BY_COMPLAINT.items() if re.search(sign, words))
        kind = next(kinds, self.kind)
        keeps_kind = self.kind == "password" and kind not in ("digits", "word", "capitals")
        return self if keeps_kind else replace(self, kind=kind)

    def _with_bounds(self, words: str) -> "Wanted":
        low, high = (_number_in(each, words) for each in (_LEAST, _MOST))
        if (
            above := _number_in(rf"(?:greater|more|longer|larger) than {_N}|above {_N}", words)
        ) is not None and high is None:
            low = above + 1
        if (
            below := _number_in(rf"(?:less|fewer|shorter|smaller) than {_N}|below {_N}", words)
        ) is not None and low is None:
            high = below - 1
        if span := re.search(rf"{_N}\s*(?:and|to|-|\u2013|\.\.)\s*{_N}", words):
            low, high = sorted((int(span[1]), int(span[2])))
        elif low is high is None:
            low = high = _number_in(rf"{_N}-?{_UNIT}", words)
        if low is high is None:
            return self
        if not re.search(rf"{_UNIT}|length|long", words) and self.kind != "password":
            return replace(self, lowest=low, highest=high)
        counts_digits = re.search(r"\d[- ]digits?\b", words) and (low or 0) > 2
        return replace(
            self,
            kind="digits" if counts_digits else self.kind,
            shortest=min(max(low or 0, self.shortest), _MAX_LENGTH),
            longest=self.longest if high is None else max(high, 1),
        )


def _number_in(pattern: str, words: str) -> int | None:
    found = re.search(pattern, words)
    return None if found is None else int(next(filter(None, found.groups())))
