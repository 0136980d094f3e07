"""This module strips Markdown, BBCode and HTML from a field, leaving what its reader would see.

Every pattern is bounded, so that a megabyte of opening brackets costs no more than a megabyte of prose.
"""

import html
import re
import string
import unicodedata

# Forums share no escape for BBCode. This invisible character keeps the sign before it from being markup.
JOINER = "\u2060"
LONGEST_FIELD = 1000

_SIGN = f"[{re.escape(string.punctuation)}]"
_ESCAPED = re.compile(rf"({_SIGN}){JOINER}|\\({_SIGN})")
# An escaped sign is hidden as a lone surrogate, which no decoded text holds.
_SHELTER = 0xD800
_RELEASE = {_SHELTER + ord(sign): sign for sign in string.punctuation}
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)

_TAGS = (
    "a|b|i|u|p|h[1-6]|em|strong|span|div|font|colou?r|size|url|center|centre|left|right|align|code|tt|pre|"
    "quote|spoiler|highlight|mark|small|big|sub|ins|abbr|img|noparse|plain|nobr|heading|caption|thead|tbody"
)
_STRUCK = re.compile(
    r"~~[^~]{1,200}~~|(?:.[\u0335\u0336])+"
    r"|[\[<](s|strike|del|sup|img)(?:\s[^<>\[\]]{0,200})?[\]>].{0,200}?[\[<]/\1[\]>]"
    r"|<(span|font)\s[^<>]{0,400}line-through[^<>]{0,400}>.{0,200}?</\2>",
    re.IGNORECASE | re.DOTALL,
)
_BREAK = re.compile(r"<br ?/?>|\[br\]|</p>|</div>", re.IGNORECASE)
_TAG = re.compile(
    rf"\[/?(?:{_TAGS})(?:[= ][^\[\]]{{0,500}})?\]|</?(?:{_TAGS})(?:\s[^<>]{{0,800}})?/?>", re.IGNORECASE
)
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\([^()]{0,500}\)")
_EMPHASIS = re.compile(r"(\*{1,3}|`)([^*`]{1,200})\1|(?<!\w)(_{1,3})([^_]{1,200})\3(?!\w)")
_MAY_BE_MARKED = re.compile(r"[^\w \t.,;|+-]|_")


def shelter(text: str) -> str:
    """Hide the escaped signs from whatever splits or strips the text next. `plain` gives them back."""
    return _ESCAPED.sub(lambda found: chr(_SHELTER + ord(found[1] or found[2])), text)


def plain(text: str, longest: int = LONGEST_FIELD) -> str:
    if _MAY_BE_MARKED.search(text):
        text = _STRUCK.sub(" ", shelter(text.strip()[:longest]))
        text = _LINK.sub(r"\1", _TAG.sub("", _BREAK.sub(" ", text)))
        for _depth in range(2):
            text = _EMPHASIS.sub(lambda found: found[2] or found[4], text)
        text = _INVISIBLE.sub("", html.unescape(text)).translate(_RELEASE)
        text = unicodedata.normalize("NFC", text)
    return " ".join(text.split())[:longest]
