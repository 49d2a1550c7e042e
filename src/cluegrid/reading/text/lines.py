"""Takes off what surrounds a puzzle's words: comment marks, Markdown, widths and letter case."""

import html
import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

_HAN = re.compile("[\u3400-\u9fff]+")
# Text that fits GB2312 is simplified, but for these. It must not go through OpenCC, which makes 打坏 打坯.
_TRADITIONAL_IN_GB2312 = frozenset("乾吒夥後徵拚捱摺於榘菸薹袷醣麴麽")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u2060\u00ad\u200e\u200f\x1a"))
_LOOKALIKES = dict(zip("‘’ʼ´“”„「」『』‐‑−〜", '\'\'\'\'"""""""---~', strict=True))
_COMMENT = re.compile(r'(?:(?:/{2,}|#+(?!\d)|;+|%+|--+(?= |$)|>+|/\*+|<!--|"""|\'\'\'|rem\b) *)+', re.I)
_COMMENT_END = re.compile(r'(?:\*/|-->|""")$')
_EMPHASIS = re.compile(r"\*\*|(?<!\w)__(?=\w)|(?<=[^\W_])__(?!\w)|</?(?:b|i|p|li|ul|ol|br|em|strong) ?/?>")
_ITALIC_LINE = re.compile(r"^[*_](\w[^*_]*)[*_]$")
_LIST_IN_CODE = re.compile(
    r"""(\w{1,30}) ?[=:] ?[\[({]((?:["'][^"']{1,40}["'],? ?|\w+(?:, ?|(?=[\])}]))){2,60})[\])}][;,]?"""
)
_ENTITY = re.compile(r"&(?:\w{2,6}|#\d{2,5});")
_OTHER_LABEL = re.compile(
    r"^(?:【([^\W\d]{1,6})】[:：]? ?|([^\W\d]{1,6}) ?——+ ?)(?=\w{1,8}[ 、，,/]\w{1,8}[ 、，,/]\w)"
)
_DASHED_LABEL = re.compile(
    r"^([A-Z]\w+(?: [a-z]\w+)?) [-–—] (?=(?:[^,–—]{1,25}, ){2,}[^,–—]{1,30}$)(?!.* - )"
)
_MISREAD_ONE = re.compile(r"(?<=[(（])l(?=[)）].{1,200}[(（]2[)）])")  # as scanning leaves it
_LIST_IN_HYPHENS = re.compile(
    r"(?<=[a-z]s)-((?:[\w' ]{1,30}, ){2,20}(?:and|or) [\w' ]{1,30})-(?=[a-z])"
)  # likewise
_KEYCAP = re.compile("^(\\d)\ufe0f?\u20e3 ?")
_TRAILING_EMOJI = re.compile(r"(?<=\w)[\U0001f300-\U0001faff]+")
_RULE = re.compile(r"[-=_*~+|: ]*$|(?:```|~~~)")
_CODE = re.compile(
    "|".join(
        [
            r"\) ?:-|^\?-",  # Prolog
            r"^(?:def|class|include|return|print|int|var|let|const) ?[\w.<]* ?[(=<;]",
            r"^(?:from [\w.]+ )?import [\w., *]+$|^for [\w, ]+ in .*:$|^\w+ = [\[{]",
            r"^[\[\]{}(),; ]+$|\{$|\w\(.*\);$",
            r'^\{? ?"[^"]*" ?: ?["\[{\d]',  # JSON
        ]
    )
)


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str
    indented: bool = False
    heading: bool = False


def numbered_lines(text: str) -> list[tuple[int, str]]:
    lines = re.split(r"\r\n|\r|\n|\u2028|\x85", text.translate(_INVISIBLE))
    return [(number, line) for number, line in enumerate(lines, 1) if line.strip()]


def tidy(lines: list[tuple[int, str]]) -> list[Line]:
    """The lines that hold words, without their comment marks and Markdown."""
    tidied = []
    in_block_comment = False
    margin = min((len(line) - len(line.lstrip()) for _, line in lines), default=0)
    headings_are_rare = 2 * sum(line.lstrip().startswith("#") for _, line in lines) < len(lines)
    for number, raw in _with_columns_barred(lines):
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), unicodedata.normalize("NFC", raw))
        text = " ".join(text.split())
        heading = text.startswith("#") and headings_are_rare
        if in_block_comment and not text.startswith("*/"):
            text = text.removeprefix("*").lstrip()
        in_block_comment = (in_block_comment or text.startswith("/*")) and "*/" not in text
        text = _COMMENT_END.sub("", text)
        if comment := _COMMENT.match(text):
            text = text[comment.end() :]
        text = _ITALIC_LINE.sub(r"\1", _EMPHASIS.sub("", text).strip())
        text = _OTHER_LABEL.sub(lambda label: f"{label[1] or label[2]}：", text)
        text = _TRAILING_EMOJI.sub("", _KEYCAP.sub(r"\1. ", text))
        text = _LIST_IN_HYPHENS.sub(r"—\1—", _MISREAD_ONE.sub("1", text))
        text = _DASHED_LABEL.sub(r"\1: ", text)
        if listed := _LIST_IN_CODE.fullmatch(text):
            text = f"{listed[1].replace('_', ' ')}: {listed[2]}"
        if not _RULE.match(text):
            indented = len(raw) - len(raw.lstrip()) > margin
            tidied.append(Line(number, text, indented, heading))
    return tidied


def _with_columns_barred(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A table laid out with spaces or tabs gets bars, as in Markdown."""

    def cells(line: str) -> list[str]:
        found = re.split(r"\s{2,}|\t", line[:500].strip())
        short = all(
            len(cell) < 25 and not re.search(r"[.:：。,，、|=)]$|^[-*#/]|[,，、:：]\D", cell)
            for cell in found
        )
        return found if short and len(found) > 1 else []

    barred = []
    for width, group in groupby(lines, lambda line: len(cells(line[1]))):
        run = list(group)
        is_table = width > 1 and len(run) > 3
        barred += [(number, " | ".join(cells(line))) for number, line in run] if is_table else run
    return barred


def is_code(text: str) -> bool:
    return len(text) < 400 and _CODE.search(text) is not None


def fold(text: str) -> str:
    """Lower case, half width and simplified characters; each character keeps its offset."""
    if text.isascii():
        return text.lower()
    folded = "".join(map(_fold_character, text))
    han = "".join(_HAN.findall(folded))
    if len(han.encode("gb2312", "ignore")) == 2 * len(han) and _TRADITIONAL_IN_GB2312.isdisjoint(han):
        return folded
    simplified: str = _simplifier().convert(folded)
    simplified = re.sub("(?<![名巨原显土编])著(?![名作者称])", "着", simplified)  # OpenCC leaves the particle
    return simplified if len(simplified) == len(folded) else folded


@lru_cache(maxsize=10_000)
def _fold_character(character: str) -> str:
    if character in _LOOKALIKES:
        return _LOOKALIKES[character]
    if "①" <= character <= "⒛" or "㈠" <= character <= "㈩":
        return character
    plain = unicodedata.normalize("NFKC", character).lower()
    return plain if len(plain) == 1 else character


@cache
def _simplifier() -> Any:
    import opencc

    return opencc.OpenCC("t2s")
