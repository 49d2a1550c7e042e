"""How many go with how many, by the setting. Its other words are story, unless they could be a condition."""

from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from cluegrid.reading.games.game import Game
from cluegrid.reading.games.logic import ONE, Bounds
from cluegrid.reading.games.meanings import Kind, Link
from cluegrid.reading.games.sorts import Member
from cluegrid.reading.games.tagger import Tagged
from cluegrid.reading.parsing.chart import Chart
from cluegrid.reading.parsing.lattice import Lexicon
from cluegrid.reading.semantics.parts import Sense

_AT_MOST_ONE = Bounds(0, 1)


@dataclass(frozen=True, slots=True)
class Each:
    """With no kind, each of those that the sentence is about."""

    kind: Kind | None = None


@dataclass(frozen=True, slots=True)
class Amount:
    """So many of a kind; of times, with none. `is_own` if no two get the same."""

    kind: Kind | None
    bounds: Bounds
    is_own: bool = False
    is_of_other: bool = False  # its noun is left out


@dataclass(frozen=True, slots=True)
class Quota:
    """With no `each`, so many are chosen. With no `of`, it counts times."""

    each: Kind | None
    of: Kind | None
    bounds: Bounds


Mark: TypeAlias = Literal["harmless", "single file", "distinct", "number", "pause"]
Piece: TypeAlias = Each | Amount | Quota | Kind | Sense | Mark


@dataclass
class Scan:
    """`stop` is a word that no piece accounts for and that can't be story."""

    quotas: list[Quota] = field(default_factory=list)
    is_single_file: bool = False
    is_distinct: bool = False
    senses: list[Sense] = field(default_factory=list)
    stop: int | None = None
    has_new_words: bool = False

    @property
    def tells(self) -> bool:
        return bool(self.quotas) or self.is_single_file


def scanned(tagged: Tagged, game: Game, lexicon: Lexicon) -> Scan:
    chart, scan = Chart(lexicon.grammar, tagged.lattice, game), Scan()
    pieces: list[tuple[int, Piece]] = []
    at = 0
    if lexicon.says("truth_rule", tagged.passage.folded):
        return Scan(stop=0)
    while at < len(tagged.words):
        if (at == 0 or tagged.words[at - 1].key in lexicon.settings["story_breaks"]) and (
            end := _story_end(tagged, at, lexicon)
        ):
            scan.has_new_words, at = True, end
            continue
        end, piece = max(chart.spans("piece", at), key=lambda edge: edge[0], default=(at + 1, None))
        spans = tagged.lattice[at]
        is_article = tagged.words[at].key in lexicon.settings["articles"] and not any(
            isinstance(each, Each) for _, each in pieces
        )
        if isinstance(piece, Amount) and is_article and not (piece.kind and piece.kind.tests):
            piece = "harmless"
        if piece is not None:
            pieces += [(at, each) for each in (piece if isinstance(piece, tuple) else [piece])]
        elif "NUM" in spans and spans["NUM"][0][1] in game.totals:
            end = spans["NUM"][0][0]
        elif any(
            member in game.behaviours or member.sort is game.strangers
            for _, member in spans.get("MEMBER", ())
        ):
            end = spans["MEMBER"][0][0]
        elif "MEMBER" in spans and "FREE" in spans and not tagged.words[at].capital:
            pass  # "will" may be a document, but not here
        elif any(tag in spans for tag in lexicon.settings["never_story"]):
            scan.stop = at
            break
        elif any(tag in spans for tag in lexicon.settings["ordering"]):
            pieces.append((at, "pause"))
        else:
            scan.has_new_words |= "WORD" in spans and "KNOWN" not in spans
        if isinstance(piece, Amount) and piece.kind == Kind(
            game.cast, is_plural=bool(piece.kind and piece.kind.is_plural)
        ):
            game.totals.add(piece.bounds.low)
        at = end
    _pair(pieces, scan, game)
    if not lexicon.says("selecting", tagged.passage.folded):  # "three spectators" are not three chosen
        scan.quotas = [quota for quota in scan.quotas if quota.each or (quota.of and quota.of.tests)]
    return scan


def _story_end(tagged: Tagged, start: int, lexicon: Lexicon) -> int:
    """The end of a stretch that speaks of nothing in the game, so that its numbers are story too; else 0."""
    ends = (
        at + 1
        for at, word in enumerate(tagged.words)
        if at >= start and word.key in lexicon.settings["story_breaks"]
    )
    end = next(ends, len(tagged.words))
    tags = lexicon.settings["of_the_game"]
    return 0 if any(tag in spans for spans in tagged.lattice[start:end] for tag in tags) else end


def _pair(pieces: list[tuple[int, Piece]], scan: Scan, game: Game) -> None:
    """An amount belongs to the "each" before it, unless that is of its own sort and another follows."""
    each: Kind | None = None
    is_used = False
    for index, (at, piece) in enumerate(pieces):
        subject = next((kind for _, other in pieces[:index] if (kind := _mentioned(other))), Kind(game.cast))
        if isinstance(piece, Each):
            each, is_used = piece.kind or subject, False
        elif isinstance(piece, Amount):
            if piece.is_of_other:
                owner = each and each.sort
                unsaid = [sort for sort in game.sorts if sort is not owner] if each else [game.cast]
                if len(unsaid) != 1 or (each is None and piece.bounds == ONE and len(game.sorts) > 1):
                    scan.stop = scan.stop if piece.bounds == ONE else at
                    continue
                piece = Amount(Kind(unsaid[0]), piece.bounds)
            later = next(
                (
                    other
                    for _, other in pieces[index + 1 :]
                    if isinstance(other, Each if each is None else Each | Amount)
                ),
                None,
            )
            others = [
                kind
                for _, other in pieces[:index]
                if (kind := _mentioned(other)) and piece.kind and kind.sort is not piece.kind.sort
            ]
            following = (later.kind or (others[-1] if others else None)) if isinstance(later, Each) else None
            is_own_sort = each is not None and piece.kind is not None and each.sort is piece.kind.sort
            is_forward = (
                following is not None
                and (each is None or is_own_sort)
                and not (piece.kind and following.sort is piece.kind.sort)
            )
            if not _note(following if is_forward else each, piece, scan, subject, game):
                scan.stop = at
            is_used = True
        elif isinstance(piece, Quota):
            scan.quotas.append(piece)
        elif isinstance(piece, Sense):
            scan.senses.append(piece)
        elif piece in ("single file", "distinct"):
            scan.is_single_file, scan.is_distinct = True, scan.is_distinct or piece == "distinct"
        elif (
            piece == "number"
            and (each is not None or any(other == Each() for _, other in pieces[index + 1 : index + 2]))
        ) or (
            each is not None and (piece == "pause" or (isinstance(piece, Kind) and piece.subset and is_used))
        ):
            scan.stop = at


def _mentioned(piece: Piece) -> Kind | None:
    """The kind, if the piece only names it or says how many it has."""
    if (
        isinstance(piece, Amount)
        and piece.kind
        and not piece.kind.tests
        and piece.bounds.low == piece.bounds.high == len(piece.kind.members)
    ):
        return Kind(piece.kind.sort)
    return Kind(piece.sort) if isinstance(piece, Kind) else None


def _note(each: Kind | None, amount: Amount, scan: Scan, subject: Kind, game: Game) -> bool:
    """Whether the two say something that a game can hold."""
    kind, bounds = amount.kind and replace(amount.kind, is_plural=False), amount.bounds
    if _mentioned(amount):
        return True
    if each is None and (kind is None or kind.sort is not game.cast or amount.is_own):
        each = subject if kind is None or subject.sort is not kind.sort else Kind(game.cast)
    if each is not None and kind is not None and each.sort is kind.sort:
        return each.subset is None and kind.subset is None and not kind.tests and bounds.high == 1
    scan.quotas.append(Quota(each, kind, bounds))
    if amount.is_own:
        scan.quotas.append(Quota(kind, each, _AT_MOST_ONE))
    return True


def denied_amount(game: Game, each: Kind, count: int, kind: Kind) -> Quota | Mark:
    """ "No student is on more than one team"."""
    return "harmless" if each.sort is kind.sort and count == 1 else Quota(each, kind, Bounds(0, count))


def at_most_one_each(game: Game, kind: Kind, group: Kind) -> Quota | Mark:
    """ "No two students are on the same team"."""
    return "single file" if kind.sort is group.sort else Quota(group, kind, _AT_MOST_ONE)


def share_of(game: Game, bounds: Bounds, member: Member) -> Amount | None:
    """ "Two are on Monday"."""
    return None if member.sort is game.cast else Amount(Kind(game.cast, tests=(Link(member),)), bounds)
