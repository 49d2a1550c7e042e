"""Texts that are declined whole, with the reason."""

from cluegrid.errors import UnknownNameError, UnsupportedPuzzleError, closest
from cluegrid.language.lexicon import Lexicon
from cluegrid.language.messages import say
from cluegrid.reading.grammar.scene import Scene
from cluegrid.reading.text.drafts import Draft
from cluegrid.reading.text.tokens import NOUNS, RELATIONS, has, kind_at
from cluegrid.reading.values.stock import stated_counts


def refuse_many_to_one(drafts: list[Draft], lexicon: Lexicon) -> None:
    for draft in drafts:
        match = (
            None
            if draft.passage.override
            else lexicon.patterns["many_to_one"].search(draft.passage.folded[:2000])
        )
        if (
            match
            and not has(draft.tokens, ("TRUE", "FALSE", "SAY", "HALF"))
            and not any(t.kind == "NOT" and t.start < match.start() for t in draft.tokens)
        ):
            words = draft.passage.text[match.start() : match.end()].strip()
            raise UnsupportedPuzzleError(say(lexicon.code, "not_one_to_one", words=words), draft.passage.line)


def refuse_two_puzzles(drafts: list[Draft], lexicon: Lexicon) -> None:
    told = [draft for draft in drafts if not draft.passage.override]
    headings = [draft for draft in told if lexicon.says("puzzle_heading", draft.passage.folded)]
    second = headings[1] if len(headings) > 1 else _second_opening(told, lexicon)
    if second:
        first = (headings if len(headings) > 1 else told)[0].passage.line
        message = say(lexicon.code, "two_puzzles", first=first, second=second.passage.line)
        raise UnsupportedPuzzleError(message, second.passage.line)


def _second_opening(drafts: list[Draft], lexicon: Lexicon) -> Draft | None:
    """A sentence that counts the entities again, after clues have come and ended, and before more."""
    openings = [at for at, draft in enumerate(drafts) if _opens(draft, lexicon)]
    for at in openings[1:20]:
        earlier = drafts[openings[0] + 1 : at]
        clues = [index for index, draft in enumerate(earlier) if _is_clue_like(draft)]
        later = [draft for draft in drafts[at + 1 :] if _is_clue_like(draft)]
        if len(clues) < 2 or len(later) < 2:
            continue
        asked = any(draft.role == "question" for draft in earlier[clues[1] :])
        numbers = [
            draft.passage.marker.count if draft.passage.marker else 0
            for draft in (earlier[clues[-1]], drafts[at], later[0])
        ]
        if asked or (numbers[0] > 1 and 0 < (numbers[1] or numbers[2]) <= 2 and numbers[1] < numbers[0]):
            return drafts[at]
    return None


def _opens(draft: Draft, lexicon: Lexicon) -> bool:
    if (
        draft.role != "text"
        or not has(draft.tokens, ("NUM",))
        or has(draft.tokens, ("TRUE", "FALSE", "HALF", "NOT"))
    ):
        return False
    return any(count > 2 for count in stated_counts([draft], lexicon)) or (
        lexicon.says("row", draft.passage.folded) and bool(stated_counts([draft], lexicon))
    )


def _is_clue_like(draft: Draft) -> bool:
    if draft.role != "text" or has(draft.tokens, ("EACH", "DIFFERENT", "COLON")):
        return False
    return draft.marked or has([t for t in draft.tokens if not t.weak], RELATIONS | {"NOT", "ORD"})


def refuse_unknown_value(draft: Draft, scene: Scene) -> None:
    """In a plain line such as "Zorg is next to Mima", with all values listed, Zorg is a slip."""
    tokens = draft.tokens
    strange = [at for at, token in enumerate(tokens) if token.kind in NOUNS - {"STEP"}]
    listed = all(listing.label for listing in scene.listings.values())
    owns = [token.kind for token in tokens] == ["WORD", "VERB", "DET", "VALUE"] and tokens[2].detail == "the"
    is_plain = has(tokens, ("BE",)) and not has(tokens, ("VERB", "SOCIAL", "LINK"))
    if not (listed and draft.marked and strange and (is_plain or owns)):
        return
    if strange != [*range(strange[0], strange[-1] + 1)] or not all(tokens[at].capital for at in strange):
        return
    known = [token for token in tokens if token.kind == "VALUE"]
    placed = owns or has(tokens, RELATIONS | {"STEP"})
    if (
        len(known) > 1
        or (known and has(tokens, ("COMMA",)))
        or not (placed or (known and known[0].capital and kind_at(tokens, strange[0] - 1) != "PREP"))
    ):
        return
    word = draft.passage.text[tokens[strange[0]].start : tokens[strange[-1]].end]
    guess = closest(word, (value for listing in scene.listings.values() for value in listing.values))
    message = say(
        scene.lexicon.code, "unknown_value_guess" if guess else "unknown_value", word=word, guess=guess
    )
    raise UnknownNameError(message, draft.passage.line)
