"""Compares a reply's answer to the puzzle's question with the right one."""

import re

from cluegrid.scoring.columns import plain
from cluegrid.scoring.replies import said_in

_MARKED = re.compile(
    r"<answer>((?:(?!<answer>).){0,1000}?)</answer>|\\boxed\{((?:[^{}]|\{[^{}]{0,300}+\}){0,1000}+)\}",
    re.S | re.I,
)
_SEPARATOR = re.compile(r",(?!\d{3})(?: and )?|[，、;&和]| and ")


def is_right(reply: str, answer: str) -> bool:
    """The last that is marked counts. Several values may come in any order, with none more or less."""
    marked = _MARKED.findall(said_in(reply))
    given = "".join(marked[-1]) if marked else ""
    return bool(given) and _values_in(re.sub(r"^\s*\\boxed\{(.*)\}\s*$", r"\1", given)) == _values_in(answer)


def _values_in(text: str) -> set[str]:
    return {key for part in _SEPARATOR.split(text) if (key := plain(part.strip()).strip("()（）"))}
