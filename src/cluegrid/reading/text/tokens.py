"""A sentence as tagged tokens. The same tags serve every language.

Terms        VALUE, PLACE (made from the place words below), PRONOUN, THEY, ME, OTHER
Numbers      NUM, ORD (third), ORDINAL (the mark that makes one: -rd, 第), CLOCK
Nouns        WORD (unknown), NOUN, HEAD (person, one), STEP (house, seat), DET, PREP, POSS ('s),
             LINK (的), WHO (relative or asking), FILLER
Verbs        BE, AUX, VERB, SOCIAL (it joins two people), SAY, THINK, KNOW
Logic        NOT, DENY (it is false that), AND, OR, NOR, BUT, EITHER, NEITHER, IF, ONLY_IF, IFF,
             UNLESS, THEN, EACH, ALL, EXACTLY, AT_LEAST, AT_MOST, SAME, DIFFERENT, TRUE, FALSE, HALF,
             and LOGIC: a word of logic that no rule accounts for
Places       MOST, LEAST, END, MIDDLE, ODD, EVEN, SPAN (left to right)
Relations    MORE, LESS, THAN, NEXT, BETWEEN, SKIP, APART, OPPOSITE, TIMES, DIRECT, SOMEWHERE

In a word list a tag may carry `:detail`, such as the dimension compared. A closing `<` says that the
word stands after the noun it relates to (甲的左边), and `?` that it counts only with support.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from functools import cache
from itertools import pairwise
from operator import attrgetter

from cluegrid.language.lexicon import PIECE, Lexicon, key_of
from cluegrid.model.category import Number, Ref, exact
from cluegrid.reading.meaning import Term
from cluegrid.reading.text.layout import Passage
from cluegrid.reading.text.numerals import numeral_value, read_number

TERMS = frozenset({"VALUE", "PLACE", "PRONOUN", "THEY", "ME"})
VERBS = frozenset({"BE", "AUX", "VERB"})
NOUNS = frozenset({"WORD", "NOUN", "HEAD", "STEP"})
CONNECTIVES = frozenset({"AND", "OR", "NOR", "BUT", "COMMA", "BRACKET", "COLON", "STOP"})
COMPARATIVES = frozenset({"MORE", "LESS"})
EXTREMES = frozenset({"MOST", "LEAST"})
RELATIONS = COMPARATIVES | {"NEXT", "BETWEEN", "SKIP", "APART", "OPPOSITE", "TIMES", "THAN"}
PLACE_WORDS = EXTREMES | {"ORD", "END", "MIDDLE", "ODD", "EVEN"}
BOUNDS = frozenset({"EXACTLY", "AT_LEAST", "AT_MOST"})


@dataclass(eq=False, slots=True)
class Token:
    kind: str
    start: int
    end: int
    text: str
    stem: str
    detail: str = ""
    post: bool = False
    groundless: bool = False  # it would stand after its noun, and has none
    weak: bool = False
    number: Number = 0
    unit: str = ""  # a currency sign before a number
    candidates: tuple[Ref, ...] = ()
    term: Term | None = None

    def copy(self) -> "Token":
        return Token(*_TOKEN_FIELDS(self))  # several times as fast as `dataclasses.replace`

    @property
    def sign(self) -> int:
        return 1 if self.kind in ("MORE", "MOST") else -1

    @property
    def capital(self) -> bool:
        return self.text[:1].isupper()


_TOKEN_FIELDS = attrgetter(*(each.name for each in fields(Token)))


@dataclass(slots=True)
class Pieces:
    """A sentence cut into its smallest units, as parallel lists."""

    passage: Passage
    spans: list[tuple[int, int]]
    keys: list[str]
    stems: list[str]

    def token(self, kind: str, first: int, last: int, spaced: bool) -> Token:
        start, end = self.spans[first][0], self.spans[last - 1][1]
        stem = self.stems[first] if last == first + 1 else (" " * spaced).join(self.stems[first:last])
        return Token(kind, start, end, self.passage.text[start:end], stem)


Claims = dict[int, tuple[int, tuple[Ref, ...]]]
"""For each piece where a mention starts: where it ends, and the values that it may name."""


def cut(passage: Passage, lexicon: Lexicon) -> Pieces:
    found = PIECE.finditer(passage.folded)
    matches = [m for m in found if m[0] != "." or _ends_quoted_sentence(passage, m.start(), lexicon)]
    keys = [key_of(match[0]) or match[0] for match in matches]
    return Pieces(passage, [match.span() for match in matches], keys, [*map(lexicon.stem, keys)])


def _ends_quoted_sentence(passage: Passage, at: int, lexicon: Lexicon) -> bool:
    """Sentences are already apart, except in a quotation; other full stops end abbreviations."""
    before = passage.folded[max(0, at - 400) : at]
    word = re.split(r'[ "]', before)[-1]
    shortened = word in lexicon.setting("titles") + lexicon.setting("abbreviations")
    return before.count('"') % 2 == 1 and passage.folded[at + 1 : at + 2] == " " and not shortened


def tag(pieces: Pieces, lexicon: Lexicon, claims: Claims | None = None) -> list[Token]:
    claims = claims or {}
    clocks = _clocks(pieces, lexicon)
    keys, spaced = pieces.keys, lexicon.spaced
    tokens: list[Token] = []
    at = 0
    while at < len(keys):
        end, tags = _longest_phrase(pieces, at, claims, lexicon)
        if at in claims and claims[at][0] >= max(end, clocks.get(at, (0, None))[0]):
            end, candidates = claims[at]
            tokens.append(pieces.token("VALUE", at, end, spaced))
            tokens[-1].candidates = candidates
        elif at in clocks:
            end, token = clocks[at]
            tokens.append(token)
        elif (number := _number(pieces, at, claims, lexicon)) and number[1] > end:
            value, end = number
            _add_number(tokens, pieces.token("NUM", at, end, spaced), value, pieces.passage)
        elif tags:
            tokens += (_tagged(pieces.token("", at, end, spaced), spec) for spec in tags.split())
        else:
            end = at + 1
            tokens.append(pieces.token(_open_class(pieces, at, lexicon), at, end, spaced))
        at = end
    for token, following in pairwise([*tokens, Token("STOP", 0, 0, "", "")]):
        if (
            token.kind == "FALSE"
            and token.detail == "verb"
            and (
                following.kind in RELATIONS | {"DIRECT", "SOMEWHERE", "NUM", "EXACTLY"}
                or following.stem in lexicon.setting("place_prepositions")
            )
        ):
            token.kind = "VERB"  # "lies between"
        if token.detail == "truth" and following.kind in CONNECTIVES:
            token.kind, token.weak = "TRUE", False  # "got one right"
        if (
            token.detail == "direct"
            and following.kind in RELATIONS | {"PREP"}
            and following.stem not in lexicon.setting("topic_prepositions")
        ):
            token.kind = "DIRECT"  # "is right behind"
    return _join_spans(_join_ordinals(tokens, lexicon), pieces.passage, lexicon)


def kind_at(tokens: list[Token], index: int) -> str:
    return tokens[index].kind if 0 <= index < len(tokens) else ""


def has(tokens: Iterable[Token], kinds: frozenset[str] | set[str] | tuple[str, ...]) -> bool:
    for token in tokens:  # noqa: SIM110 (the reader's hottest loop, and a generator doubles its time)
        if token.kind in kinds:
            return True
    return False


def find(tokens: list[Token], test: Callable[[Token], object], start: int = 0) -> int | None:
    return next((at for at in range(start, len(tokens)) if test(tokens[at])), None)


def split(tokens: list[Token], kinds: frozenset[str] | set[str]) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind in kinds:
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]


def _longest_phrase(pieces: Pieces, at: int, claims: Claims, lexicon: Lexicon) -> tuple[int, str]:
    """A phrase may swallow a one-character value (最高 over 高), but never cuts into a longer one."""
    found = (at, "")
    for end, tags in lexicon.tags.matches(pieces.keys, at):
        inside = (claims[i][0] - i for i in range(at + 1, end) if i in claims)
        if end == at + 1 or not claims or not any(length > 1 or lexicon.spaced for length in inside):
            found = (end, tags)
            break
    if not lexicon.spaced:
        for end, _ in lexicon.members.matches(pieces.keys, at):
            if end > max(found[0], at + 1) and not any(i in claims for i in range(at, end)):
                return end, "NOUN:member"
    return found


def _number(pieces: Pieces, at: int, claims: Claims, lexicon: Lexicon) -> tuple[Number, int] | None:
    key = pieces.keys[at]
    if key[0] not in "0123456789" and key not in lexicon.numerals:
        return None
    stop = next((i for i in range(at + 1, at + 12) if i in claims), at + 12)
    found = read_number(pieces.keys[at:stop], 0, lexicon)
    return found and (found[0], at + found[1])


def _add_number(tokens: list[Token], token: Token, value: Number, passage: Passage) -> None:
    token.number = value
    if tokens and tokens[-1].stem in ("$", "£", "€", "¥") and tokens[-1].kind != "VALUE":
        sign = tokens.pop()
        token.start, token.text, token.unit = sign.start, sign.text + token.text, sign.stem
    elif tokens and tokens[-1].kind == "NOT" and passage.folded[tokens[-1].end] == ".":
        tokens[-1].kind, tokens[-1].detail = "STEP", "numbered"  # no. 3
    tokens.append(token)


@cache
def _parse_tag(spec: str) -> tuple[str, str, bool, bool]:
    kind, _, detail = spec.rstrip("<?").partition(":")
    return kind, detail, "<" in spec, "?" in spec


def _tagged(token: Token, spec: str) -> Token:
    token.kind, token.detail, token.post, token.weak = _parse_tag(spec)
    if token.kind in ("NUM", "ORD"):
        token.number = exact(token.detail)
    elif token.kind == "NOUN" and token.detail not in ("", "member"):
        token.stem = token.detail
    return token


def _open_class(pieces: Pieces, at: int, lexicon: Lexicon) -> str:
    stem = pieces.stems[at]
    start, end = pieces.spans[at]
    if stem == ".":
        return "STOP"
    if lexicon.ends(pieces.passage.folded[start:end], "negation"):
        return "NOT"  # however the rest is spelt
    if at and pieces.keys[at - 1] in lexicon.setting("rate_words"):
        return "WORD"
    if lexicon.ends(stem, "superlative"):
        return "LOGIC"
    if stem in lexicon.social_verbs:
        return "SOCIAL"
    if stem in lexicon.verbs:
        return "VERB"
    return "WORD" if stem[0].isalnum() or stem in lexicon.units or stem == "%" else "FILLER"


def _clocks(pieces: Pieces, lexicon: Lexicon) -> dict[int, tuple[int, Token]]:
    found = {}
    starts: dict[int, int] = {}
    for match in lexicon.patterns["clock"].finditer(pieces.passage.folded):
        starts = starts or {start: index for index, (start, _) in enumerate(pieces.spans)}
        if match.start() in starts:
            first = last = starts[match.start()]
            while last < len(pieces.spans) and pieces.spans[last][0] < match.end():
                last += 1
            token = pieces.token("CLOCK", first, last, lexicon.spaced)
            token.number, token.weak = _minutes(match, lexicon)
            found[first] = (last, token)
    return found


def _minutes(clock: re.Match[str], lexicon: Lexicon) -> tuple[Number, bool]:
    """Minutes from midnight, and whether the half of the day is left unsaid."""
    parts = clock.groupdict()
    if parts.get("noon"):
        return 720, False
    hour = numeral_value(parts["hour"] or parts["hour2"], lexicon) or 0
    minute = numeral_value(parts["minute"] or parts["minute2"] or "0", lexicon) or 0
    if parts["am"] or parts["pm"]:
        hour = hour % 12 + 12 * bool(parts["pm"])
    return 60 * hour + (30 if parts.get("half") else minute), not (parts["am"] or parts["pm"])


def _join_ordinals(tokens: list[Token], lexicon: Lexicon) -> list[Token]:
    joined: list[Token] = []
    for token in tokens:
        pair = (joined[-1].kind, token.kind) if joined else None
        wanted = ("ORDINAL", "NUM") if lexicon.head_final else ("NUM", "ORDINAL")
        if pair == wanted and (lexicon.head_final or joined[-1].end == token.start):
            first = joined[-1]
            first.kind, first.number = "ORD", first.number + token.number
            first.end, first.text = token.end, first.text + token.text
        else:
            joined.append(token)
    for token in joined:
        if token.kind == "ORDINAL":
            token.kind = "WORD"
    return joined


def _join_spans(tokens: list[Token], passage: Passage, lexicon: Lexicon) -> list[Token]:
    """Make one SPAN of "oldest to youngest" or 高到矮."""
    graded = COMPARATIVES | EXTREMES
    at = 0
    while at < len(tokens) - 2:
        first = tokens[at]
        if first.kind in graded and lexicon.says(
            "range", passage.folded[tokens[at + 1].start : tokens[at + 1].end]
        ):
            last = at + 2 + (tokens[at + 2].kind == "DET")
            if kind_at(tokens, last) in graded and tokens[last].sign != first.sign:
                vague = first.detail in ("level", "length", "amount")
                dimension = tokens[last].detail if vague else first.detail
                first.detail = dimension + ("+" if first.sign > 0 else "-")
                first.kind, first.end, first.weak = "SPAN", tokens[last].end, False
                del tokens[at + 1 : last + 1]
        at += 1
    return tokens


def clause_around(tokens: list[Token], at: int) -> tuple[int, int]:
    breaks = ("COMMA", "STOP", "BUT", "BRACKET", "COLON")
    start, end = at, at
    while start > 0 and tokens[start - 1].kind not in breaks:
        start -= 1
    while end < len(tokens) and (tokens[end].kind not in breaks or tokens[end].weak):
        end += 1
    return start, end
