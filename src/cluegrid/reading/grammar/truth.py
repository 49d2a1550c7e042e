"""Statements that may be false, and the rule that says how many are."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

from cluegrid.language.lexicon import Lexicon
from cluegrid.model.builders import all_of, any_of, exactly, implies
from cluegrid.model.clues import Clue, Count
from cluegrid.reading.grammar.places import with_terms
from cluegrid.reading.grammar.scene import Scene
from cluegrid.reading.meaning import Ambiguous, Entity, NotUnderstoodError
from cluegrid.reading.text.drafts import Draft
from cluegrid.reading.text.tokens import COMPARATIVES, NOUNS, TERMS, Token, find, has, kind_at, split

VERDICTS = ("TRUE", "FALSE", "HALF")


@dataclass
class Statement:
    drafts: list[Draft]
    speaker: Entity | None

    @property
    def facts(self) -> list[Clue]:
        return [fact for draft in self.drafts for fact in draft.facts]


Verdict = Callable[[list[Clue]], Clue]


def is_rule(tokens: list[Token]) -> bool:
    is_chatter = has(tokens, ("ME",)) and not has(
        tokens, ("NUM", "EACH", "VALUE", "SAY", "NOT", "THEY", "EXACTLY")
    )
    return (has(tokens, ("TRUE", "FALSE")) and not is_chatter) or (
        has(tokens, ("HALF",)) and has(tokens, ("EACH", "ALL", "SAY")) and not has(tokens, ("VALUE",))
    )


def speech_starts(draft: Draft, under_a_rule: bool) -> int | None:
    """Where the words begin in `Ann: "…"` or 甲说：…."""
    tokens = draft.tokens
    if under_a_rule and not draft.marked and draft.passage.folded[0] == draft.passage.folded[-1] == '"':
        return 0
    mark = find(tokens[:9], lambda token: token.kind in ("SAY", "COLON"))
    if not mark or mark == len(tokens) - 1:
        return None
    start = mark + 1
    while kind_at(tokens, start) in ("COLON", "COMMA", "SAY") or (
        kind_at(tokens, start) == "WHO" and not tokens[start].detail
    ):
        start += 1
    if not has(tokens[start:], ("VALUE", "ME", "ORD", "NUM", "CLOCK", "TRUE", "FALSE", "MOST", "LEAST")):
        return None
    quoted = '"' in draft.passage.folded[tokens[mark].start : tokens[start].start]
    named = sum(token.kind == "VALUE" for token in tokens[:mark]) == 1 or (
        mark <= 3 and has(tokens[:mark], ("WORD",)) and tokens[mark - 1].kind in NOUNS
    )
    reported = under_a_rule or start > mark + 1 or has(tokens, ("ME",))
    said = tokens[mark].kind == "SAY" and reported and not has(tokens[:mark], ("EACH", "NUM", "THEY"))
    return start if quoted or said or (named and (under_a_rule or has(tokens, ("ME",)))) else None


def statements_under(
    rule: Draft, drafts: list[Draft], speakers: dict[Draft, Entity | None]
) -> list[Statement]:
    """The statements that a rule is about: the spoken ones, else the numbered ones nearest to it."""
    told = [draft for draft in drafts if draft.role in ("text", "formal") and not draft.passage.override]
    if spoken := [draft for draft in told if draft in speakers]:
        runs = groupby(spoken, lambda draft: draft.speaker)
        return [Statement(run, speakers[run[0]]) for run in (list(group) for _, group in runs)]
    marked = [draft for draft in told if draft.marked]
    if marked:
        items = [list(group) for _, group in groupby(marked, lambda draft: draft.passage.item)]
        runs_of_items: list[list[list[Draft]]] = []
        for item in items:
            marker, last = (
                item[0].passage.marker,
                runs_of_items[-1][-1][0].passage.marker if runs_of_items else None,
            )
            if marker is None or last is None or marker.style != last.style or marker.count < last.count:
                runs_of_items.append([])
            runs_of_items[-1].append(item)
        useful = [run for run in runs_of_items if any(draft.facts for item in run for draft in item)]
        if len(useful) == 1:
            return [Statement(item, None) for item in useful[0]]
        stated = {token.number for token in rule.tokens if token.kind == "NUM"}
        fitting = [run for run in useful if len(run) in stated]
        if len(fitting) != 1:
            raise NotUnderstoodError("unread_truth_scope")
        return [Statement(item, None) for item in fitting[0]]
    plain = [Statement([draft], None) for draft in told if draft.facts]
    if len(plain) not in {token.number for token in rule.tokens if token.kind == "NUM"}:
        raise NotUnderstoodError("unread_truth_scope")
    return plain


def verdict_on_speaker(tokens: list[Token], speakers: dict[Draft, Entity | None], scene: Scene) -> Clue:
    """ "Bob is lying" says that what Bob said is false."""
    named = tuple(token.term for token in with_terms(tokens, scene) if token.term)
    said = [draft for draft, speaker in speakers.items() if speaker == named]
    is_plain = (
        not has(tokens, ("LOGIC", "IF", "HALF", "AND", "OR", "NUM", "ME"))
        and sum(t.kind in VERDICTS for t in tokens) == 1
    )
    if len(named) != 1 or not is_plain or not said or not all(draft.facts for draft in said):
        raise NotUnderstoodError("unread_truth_rule")
    statement = all_of(*(fact for draft in said for fact in draft.facts))
    return statement if has(tokens, ("TRUE",)) != has(tokens, ("NOT",)) else ~statement


def says_all_are_true(tokens: list[Token], lexicon: Lexicon) -> bool:
    """Such a rule changes nothing, wherever its statements are."""
    limits = (
        "FALSE",
        "HALF",
        "NOT",
        "NEITHER",
        "VALUE",
        "EXACTLY",
        "ONLY_IF",
        "AT_LEAST",
        "AT_MOST",
        "LOGIC",
        "REST",
        "ORD",
        "IF",
        "OPPOSITE",
    )
    counted = has(tokens, ("NUM",)) and not has(tokens, ("ALL",))
    return (
        not has(tokens, limits)
        and not counted
        and not any(t.kind == "NUM" and t.number == 1 for t in tokens)
        and not any(t.detail == "a" and t.stem in lexicon.setting("vague_determiners") for t in tokens)
    )


def read_rule(tokens: list[Token], statements: list[Statement], scene: Scene) -> list[Clue]:
    """Rules about each statement rewrite its facts; the rest are returned."""
    if len(statements) < 2 or not all(statement.facts for statement in statements):
        raise NotUnderstoodError("unread_truth_scope")
    if stray := next((t for t in tokens if t.kind in ("LOGIC", "IF", "UNLESS", "OPPOSITE")), None):
        raise NotUnderstoodError("unread_word", stray.text)
    parts = [
        part
        for part in split(tokens, {"COMMA", "STOP", "AND", "BUT", "COLON", "BRACKET"})
        if has(part, VERDICTS)
    ]
    each = has(tokens, ("EACH",)) or _splits_each(parts, statements)
    if each and not any(has(part, ("VALUE",)) for part in parts):
        verdict = _verdict([token for part in parts for token in part], statements, per_statement=True)
        for statement in statements:
            clue = verdict(statement.facts)
            for draft in statement.drafts:
                draft.facts, draft.ruled = [], draft is not statement.drafts[0]
            statement.drafts[0].facts = [clue]
        return []
    facts = _shares(parts, statements, scene)
    for statement in statements:
        for draft in statement.drafts:
            draft.ruled = True
    return facts


def _splits_each(parts: list[list[Token]], statements: list[Statement]) -> bool:
    """ "Half right" or "one true, one false" with no count of speakers is said of everyone."""
    tokens = [token for part in parts for token in part]
    mixed = has(tokens, ("HALF",)) or (has(tokens, ("TRUE",)) and has(tokens, ("FALSE",)))
    one_verdict = len(parts) == 1 or not has(tokens, ("NUM", "REST"))
    return (mixed and one_verdict and len(statements) > 1 and all(len(s.facts) > 1 for s in statements)) or (
        has(tokens, ("ALL",))
        and len(parts) == 1
        and not _counts(tokens, len(statements), before_verdict=True)
    )


def _counts(tokens: list[Token], total: int, before_verdict: bool = False) -> list[int]:
    """The numbers in a rule, but for the one that only says how many statements there are."""
    end = find(tokens, lambda token: token.kind in VERDICTS) if before_verdict else None
    numbers = [int(token.number) for token in tokens[:end] if token.kind == "NUM"]
    if total in numbers:
        numbers.remove(total)
    return numbers


def _verdict(tokens: list[Token], statements: list[Statement], per_statement: bool) -> Verdict:
    denied = has(tokens, ("NOT", "NEITHER"))
    true = has(tokens, ("TRUE",)) != denied
    lengths = {len(statement.facts) for statement in statements}
    numbers = [int(t.number) for t in tokens if t.kind == "NUM" and per_statement]
    numbers = [
        number for number in numbers if number < min(lengths) or (number == 1 and has(tokens, ("AT_LEAST",)))
    ]
    if has(tokens, ("HALF",)) or (has(tokens, ("TRUE",)) and has(tokens, ("FALSE",)) and not numbers):
        if denied or any(length % 2 for length in lengths):
            raise NotUnderstoodError("unread_truth_parts")
        return lambda facts: exactly(len(facts) // 2, *facts)
    if numbers and not denied:
        first = next(token.kind for token in tokens if token.kind in VERDICTS)
        low = 0 if has(tokens, ("AT_MOST",)) else numbers[0]
        return lambda facts: Count(
            low,
            len(facts) if has(tokens, ("AT_LEAST",)) else numbers[0],
            tuple(fact if first == "TRUE" else ~fact for fact in facts),
        )
    if (
        per_statement
        and not denied
        and any(t.kind == "NUM" and t.number not in (len(statements), *lengths) for t in tokens)
    ) or (
        per_statement
        and not denied
        and lengths == {1}
        and any(t.kind == "NUM" and t.number == 1 for t in tokens)
    ):
        raise NotUnderstoodError("unread_truth_parts")
    if true:
        return lambda facts: all_of(*facts)
    wholly = has(tokens, ("ALL",)) or denied
    return lambda facts: (
        ~facts[0]
        if len(facts) == 1
        else ~any_of(*facts)
        if wholly and not per_statement
        else Ambiguous("every part", ~all_of(*facts), ~any_of(*facts))
    )


def _shares(parts: list[list[Token]], statements: list[Statement], scene: Scene) -> list[Clue]:
    """Only one is true; two lie; the winner tells the truth and the others lie."""
    facts: list[Clue] = []
    singled_out: list[Entity] = []
    for part in parts:
        verdict = _verdict(part, statements, per_statement=False)
        verdicts = tuple(verdict(statement.facts) for statement in statements)
        who = tuple(
            token.term
            for token in with_terms([t for t in part if t.kind not in COMPARATIVES], scene)
            if token.kind in TERMS and token.term
        )
        numbers = _counts(part, len(statements))
        if who or (has(part, ("REST",)) and singled_out):
            only = has(part, ("ONLY_IF", "EXACTLY"))
            for statement, clue in zip(statements, verdicts, strict=True):
                if statement.speaker is None:
                    raise NotUnderstoodError("unread_truth_scope")
                meant = (
                    scene.same(statement.speaker, who)
                    if who
                    else ~any_of(*(scene.same(statement.speaker, each) for each in singled_out))
                )
                facts.append(exactly(1, ~meant, clue) if only else implies(meant, clue))
            singled_out += [who] if who else []
        elif has(part, ("REST",)) and facts:
            continue  # it follows from the count before it
        elif (
            len(numbers) == 1
            and numbers[0] <= len(statements)
            and not (has(part, ("NOT",)) and has(part, ("HEAD",)) and part[0].kind == "NOT")
        ):
            low = 0 if has(part, ("AT_MOST",)) else numbers[0]
            facts.append(Count(low, len(verdicts) if has(part, ("AT_LEAST",)) else numbers[0], verdicts))
        elif has(part, ("NOT", "NEITHER", "ALL")) and len(numbers) < 2:
            facts.append(all_of(*verdicts))
        else:
            raise NotUnderstoodError("unread_truth_rule")
    return facts
