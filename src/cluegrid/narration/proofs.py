"""A proof as sentences."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from cluegrid.model.clues import Count, Gap
from cluegrid.narration.grounds import Grounds
from cluegrid.narration.pieces import Pieces
from cluegrid.narration.quoter import Quoter
from cluegrid.reasoning.arguments import (
    Apart,
    Case,
    Claim,
    Confined,
    Counted,
    Duty,
    Fall,
    Left,
    Line,
    Ordered,
    Part,
    Proof,
    Searched,
    Split,
    Stated,
    UsedUp,
)
from cluegrid.reasoning.comparisons import is_by_pieces

_MOST_SPELT_OUT = 3  # falls, past which they are told together


class Teller:
    """Words the proofs of one paragraph, so that it quotes each clue once."""

    def __init__(self, quoter: Quoter, grounds: Grounds) -> None:
        self.quoter = quoter
        self.grounds = grounds
        self.pieces = Pieces(quoter, grounds)
        self.voice = quoter.voice
        self.say = quoter.voice.sentence
        self.quoted: set[Part] = set()
        self.latest: Part | None = None
        self.narrowing = -1  # the value whose places have just fallen

    def sentences(self, proof: Proof, is_a_case: bool = False) -> list[str]:
        told: list[str] = []
        for theme, lines in groupby(proof.lines, _theme):
            if theme:
                falls = [line for line in lines if isinstance(line, Fall)]
                after = proof.lines[proof.lines.index(falls[-1]) + 1 :][:1]
                told += self._falls(
                    falls, any(isinstance(each, Left) and each.subject == theme[0] for each in after)
                )
            else:
                told += [sentence for line in lines for sentence in self._line(line)]
        self.grounds.fallen = set()
        ends = [end for end in proof.ends if end.mark not in self.grounds.said]
        is_routine = [len(end.supports) == 1 and end.supports[0] & 1 and not end.mark & 1 for end in ends]
        has_concluded = any(line.found for line in proof.lines if not isinstance(line, Stated | Fall))
        if has_concluded and not is_a_case:
            ends = [end for end, routine in zip(ends, is_routine, strict=True) if not routine]
        if ends:
            told.append(self.say("so", facts=self.grounds.concluding(ends)))
        return told

    def _opening(self, duties: Iterable[Duty], in_particular: bool = True) -> Iterator[str]:
        for part in dict.fromkeys(duty.part for duty in duties if duty.origin is None):
            if part is None or part.role == "choice":
                continue
            if part not in self.quoted:
                is_new = not any(each.whole is part.whole for each in self.quoted)
                is_latest = self.latest is not None and self.latest.whole is part.whole
                yield from filter(None, [self.quoter.quote(part, in_particular, is_new, is_latest)])
            elif part is not self.latest:
                yield self.say("again", clue=self.quoter.name(part))
            self.quoted.add(part)
            self.latest = part

    def _line(self, line: Line) -> Iterator[str]:
        voice, grounds = self.voice, self.grounds
        if isinstance(line, Stated) and not line.absurd:
            grounds.stated(line.found, line.duties[0].part if line.duties[0].origin is None else None)
            return
        opening = [*self._opening(line.duties, isinstance(line, Counted | Confined | Stated))]
        found, is_fresh = voice.facts(line.found), not opening and grounds.are_fresh(line.grounds)
        if isinstance(line, Ordered):  # it names its clues itself
            opening = [each for each in opening if each not in self._agains(line)]
        yield from opening
        match line:
            case Counted():
                yield from self._counted(line)
            case Split():
                yield from self._split(line)
            case Ordered():
                yield from self._ordered(line)
            case Left():
                yield from self._left(line, found)
            case Confined(subject=subject, places=places):
                yield self._because(
                    "" if is_fresh else grounds.told(line.grounds), voice.among(subject, places)
                )
                self.narrowing, column = subject, voice.cells.column(places[0] // voice.cells.size)
                grounds.fallen = {
                    voice.cells.mark(subject, cell, False) for cell in column if cell not in places
                }
            case Apart(column=column):
                a, b = (voice.thing(cell, column) for cell in voice.cells.ends(line.found[0]))
                yield from self._reasons(grounds.told(line.grounds, in_full=True))
                yield self.say("apart", values=voice.named(voice.cells.column(column)), a=a, b=b, facts=found)
            case UsedUp(holders=holders, values=values):
                yield from self._reasons(grounds.told(line.grounds, in_full=True))
                yield self.say(
                    "used_up", holders=voice.named(holders), values=voice.named(values), facts=found
                )
            case Searched():
                yield from self._reasons(grounds.told(line.grounds))
                yield self.say("searched" if found else "searched_in_vain", facts=found)
            case Stated(duties=[Duty(part=None, origin=None)]) if grounds.are_fresh(line.grounds):
                yield self.say("self_contradiction")
            case Stated():
                yield self.say("but", facts=grounds.told(line.grounds, in_full=True))
            case _:
                yield from self._reasons(grounds.told(line.grounds[:1], in_full=True))
                yield self.say("but", facts=grounds.told(line.grounds[1:], in_full=True))
        grounds.found(line.found)
        grounds.fallen = grounds.fallen if isinstance(line, Confined) else set()

    def _names(self, line: Line) -> list[str]:
        return [*dict.fromkeys(self.quoter.name(duty.part) for duty in line.duties if duty.part)]

    def _agains(self, line: Line) -> list[str]:
        return [self.say("again", clue=name) for name in self._names(line)]

    def _left(self, line: Left, found: str) -> Iterator[str]:
        grounds, who = self.grounds, self.voice.thing(line.subject, line.column)
        grounds.fallen = grounds.fallen if self.narrowing == line.subject else set()
        goes_on = any(each.mark in grounds.fallen for each in line.grounds)
        reasons = grounds.against(line, in_full=goes_on and not line.absurd)
        if goes_on and reasons:
            yield self.say("but" if line.absurd else "besides", facts=reasons)
        elif grounds.are_all_taken(line) and not line.absurd:
            yield self.say("by_elimination", facts=found)
            return
        elif reasons:
            yield self.say("plain" if reasons.startswith(who) else "take", who=who, facts=reasons)
        yield self.say("nothing_left" if line.absurd else "last_left", who=who, facts=found)

    def _reasons(self, reasons: str) -> list[str]:
        return [self.say("plain", facts=reasons)] if reasons else []

    def _because(self, reasons: str, facts: str) -> str:
        if reasons and not any(mark in reasons for mark in self.voice.templates["long_reasons"]):
            return self.say("because", reasons=reasons, facts=facts)
        return self.voice.word("space").join([*self._reasons(reasons), self.say("so", facts=facts)])

    def _falls(self, falls: list[Fall], goes_on: bool) -> Iterator[str]:
        voice, first = self.voice, falls[0]
        yield from self._opening(first.duties)
        partner = voice.thing(first.partner, first.place // voice.cells.size)
        crowded = [fall for fall in falls if fall.places]
        if outside := [fall.found[0] for fall in falls if not fall.places]:
            yield self.say("no_room", facts=voice.facts(outside), partner=partner)
            self.grounds.found(outside)
        if len(crowded) > _MOST_SPELT_OUT or any(len(fall.places) > 2 for fall in crowded):
            grounds = sorted({ground for fall in crowded for ground in fall.grounds})
            yield self.say("plain", facts=self.grounds.told(grounds, in_full=True))
            yield self.say(
                "no_room_left", facts=voice.facts(fall.found[0] for fall in crowded), partner=partner
            )
            self.grounds.found([fall.found[0] for fall in crowded])
        else:
            for fall in crowded:
                case, needed = voice.facts([fall.found[0] ^ 1]), voice.among(fall.partner, fall.places)
                yield self.say(
                    "fall", case=case, needed=needed, reasons=self.grounds.told(fall.grounds, brief=True)
                )
                self.grounds.stated(fall.found, None)
            if crowded and not goes_on:
                yield self.say("so", facts=voice.facts(fall.found[0] for fall in crowded))
                self.grounds.found([fall.found[0] for fall in crowded])
        self.narrowing = first.subject
        self.grounds.fallen = {fall.found[0] for fall in falls}

    def _counted(self, line: Counted) -> Iterator[str]:
        duty, pieces = line.duties[0], self.pieces
        if not is_by_pieces(duty.claim.clue, self.voice.cells):
            yield from self._misfit(line)
        elif not line.absurd:
            yield self._because(pieces.verdicts(duty, line.verdicts), pieces.forced(duty, line.claims))
        elif _is_a_tally(line):
            yield from self._reasons(pieces.verdicts(duty, line.verdicts))
            yield pieces.tally(line)
        elif len(line.verdicts) > 1:
            *first, last = sorted(line.verdicts, key=lambda each: not self.grounds.are_assumed(each.grounds))
            with self.grounds.in_a_case():
                yield self._because(pieces.verdicts(duty, first), pieces.forced(duty, [~last.claim]))
            yield self.say("but", facts=self.grounds.judged([last], brief=True))
        else:
            reasons = pieces.verdicts(duty, line.verdicts)
            yield self.say("but_breaks", facts=reasons) if reasons else self.say("never_holds")

    def _misfit(self, line: Counted) -> Iterator[str]:
        """A comparison that no places left to its values would satisfy."""
        grounds, clue = self.grounds, line.duties[0].claim.clue
        reasons, unplaced = grounds.told(line.grounds), [*grounds.unplaced(clue, line.grounds).items()]
        if not reasons:
            yield self.say("never_holds")
        elif isinstance(clue, Gap) and (line.duties[0].origin or not line.duties[0].part):
            yield self.say("but", facts=grounds.judged(line.verdicts))
        elif narrowed := grounds.narrowed(clue, line.grounds):
            yield self.say("but", facts=reasons)
            yield self.say("so_breaks", facts=narrowed)
        elif len(unplaced) == 1 and unplaced[0][1]:
            cell, places = unplaced[0]
            yield self.say(
                "but_no_room",
                facts=reasons,
                partner=self.voice.thing(cell, places[0] // self.voice.cells.size),
            )
        else:
            yield self.say("but_breaks", facts=reasons)

    def _ordered(self, line: Ordered) -> Iterator[str]:
        voice, links = self.voice, line.links
        yield from self._reasons(self.grounds.told(line.grounds))
        if links:
            chain = voice.who(links[0].high)
            for link, after in zip(links, [*links[1:], None], strict=True):
                name = voice.who(link.low)
                name = (
                    voice.word("alias", a=name, b=voice.who(after.high))
                    if after and after.high != link.low
                    else name
                )
                chain += f" {'>' if link.strict else '≥'} {name}"
            names = voice.listed(self._names(line), "and")
            yield self.say(
                "ordered",
                scale=line.scale,
                chain=voice.word("cited", facts=chain, origin=names) if names else chain,
            )
        if line.absurd:
            yield self.say("ring" if any(link.strict for link in links) else "all_level")
        else:
            yield self.say("so", facts=voice.facts(line.found))

    def _split(self, split: Split) -> Iterator[str]:
        voice, duty = self.voice, next(iter(split.duties), None)
        yield from self._reasons(
            self.pieces.verdicts(duty, split.verdicts)
            if duty
            else self.grounds.told(split.grounds, in_full=True)
        )
        if len(split.cases) == 1:
            yield self._case(None, split.cases[0])
            yield self.say("so", facts=voice.facts(split.found))
            return
        alive = [case for case in split.cases if not case.proof.absurd]
        used = Counter(part for case in split.cases for part in case.proof.parts())
        yield from self._opening(
            Duty(Claim(part.clue, True), part)
            for part, cases in used.items()
            if cases > 1 and part not in self.quoted and part.role == "clue"
        )
        key = "cases_for" if split.row else "ways" if duty and self.latest is duty.part else "cases"
        yield self.say(key, number=len(split.cases), who=split.row and voice.thing(*split.row))
        self.latest = self.latest if len(used) + bool(duty) < 2 else None
        for case in sorted(split.cases, key=lambda case: case in alive):
            told = self._case(duty, case, is_last=alive == [case])
            yield "\n- " + told.replace("\n", "\n  ") + "\n"
        if split.absurd:
            yield self.say("no_case")
        elif len(alive) > 1:
            yield self.say("either_way" if len(alive) == 2 else "every_way", facts=voice.facts(split.found))

    def _case(self, duty: Duty | None, case: Case, is_last: bool = False) -> str:
        latest = self.latest
        with self.grounds.in_a_case():
            # Of two pieces that are tied together, one is supposed and the other follows.
            is_tied = duty and len(case.claims) == 2 and not self.pieces.are_statements(duty)
            supposed, following = (case.claims[:1], case.claims[1:]) if is_tied else (case.claims, [])
            told = [self.say("last_case" if is_last else "case", facts=self.pieces.claims(duty, supposed))]
            if duty and following:
                name = self.quoter.name(duty.part) if duty.part else ""
                told.append(
                    self.say(
                        "then_by" if name else "also", clue=name, facts=self.pieces.claims(None, following)
                    )
                )
            told += self.sentences(case.proof, is_a_case=True)
        self.latest = latest if self.latest is latest else None
        return joined(told, self.voice.word("space"))


def _is_a_tally(line: Counted) -> bool:
    """Whether a count of three or more is broken by having too many, or too few."""
    count, holds = line.duties[0].claim
    is_one_sided = len({verdict.claim.holds for verdict in line.verdicts}) == 1
    return isinstance(count, Count) and holds and len(count.clues) > 2 and is_one_sided


def _theme(line: Line) -> tuple[int, Duty] | None:
    """Falls of one value by one clue are told together."""
    return (line.subject, line.duties[0]) if isinstance(line, Fall) else None


def joined(sentences: list[str], space: str) -> str:
    """Cases stand on lines of their own."""
    text = ""
    for sentence in sentences:
        is_broken = text.endswith("\n") or sentence.startswith("\n")
        text = text.rstrip("\n") + ("\n" if is_broken else space) * bool(text) + sentence.lstrip("\n")
    return text.rstrip("\n")
