"""Who speaks in a game, and what kinds of speaker it has."""

from cluegrid.language.messages import say
from cluegrid.reading.games.game import Game
from cluegrid.reading.games.sorts import Member, Sort
from cluegrid.reading.parsing.lattice import Lexicon
from cluegrid.reading.text.layout import Passage
from cluegrid.reading.words import phrase_stems


def add_kinds(game: Game, told: list[Passage], lexicon: Lexicon) -> list[Passage]:
    """Knights and knaves, by whatever names. Gives the sentences that say how they behave."""
    code = lexicon.vocabulary.code
    telling = [each for each in told if not each.override and not lexicon.says("speech", each.folded)]
    found = {
        kind: [(each, match) for each in telling for match in lexicon.patterns[kind].finditer(each.folded)]
        for kind in ("truthful", "lying", "either_kind")
    }
    names = [
        found[kind][0][1]["name"]
        for kind in ("truthful", "lying")
        if len({match["name"] for _, match in found[kind]}) == 1
    ]
    speeches = [each for each in told if lexicon.says("speech", each.folded)]
    is_all_about_lying = len(speeches) > 1 and all(lexicon.says("of_lying", each.folded) for each in speeches)
    if found["either_kind"] or (is_all_about_lying and not names):
        names = say(code, "speaker_kinds").split()
    taken = {member.name.lower() for sort in game.sorts for member in sort.members if sort is game.cast}
    if len({*names} - taken) != 2:
        return []
    sort = Sort(
        say(code, "speaker_kind"),
        nouns={phrase_stems(noun, lexicon.vocabulary) for noun in lexicon.settings["kind_nouns"]},
    )
    for name, tells, others in zip(names, (True, False), ("truthful_names", "lying_names"), strict=True):
        member = Member(sort, name)
        member.forms += dict.fromkeys(
            phrase_stems(form, lexicon.vocabulary) for form in (name, *lexicon.settings[others])
        )
        game.behaviours[member] = tells
    if any(lexicon.says("third_kind", each.folded) for each in telling):
        name = next(
            match for each in telling if (match := lexicon.patterns["third_kind"].search(each.folded))
        )
        Member(sort, name["name"].replace("ies", "y")).forms.append(
            phrase_stems(name["name"], lexicon.vocabulary)
        )
    forms = {form for member in sort.members for form in member.forms}
    game.sorts[:] = [each for each in game.sorts if forms.isdisjoint(each.members[0].forms)] + [sort]
    return [
        each
        for each in telling
        if lexicon.says("behaving", each.folded)
        and any(each is own for matches in found.values() for own, _ in matches)
    ]


def add_strangers(game: Game, told: list[Passage], lexicon: Lexicon) -> None:
    """Speakers who are not among those spoken of, though the text may list them."""
    matches = {each: match for each in told if (match := lexicon.patterns["stranger"].match(each.folded))}
    said = "".join(each.folded[match.end() :] for each, match in matches.items())
    speaking = {phrase_stems(match["name"], lexicon.vocabulary) for match in matches.values()}
    for sort in [*game.sorts]:
        are_speakers = all(
            speaking & {*member.forms} and member.name.lower() not in said for member in sort.members
        )
        if are_speakers and len(game.sorts) > 1 and not (game.behaviours or lexicon.says("of_oneself", said)):
            game.sorts.remove(sort)
            game.strangers = sort
    known = [
        form for sort in (*game.sorts, game.strangers) for member in sort.members for form in member.forms
    ]
    for passage, match in matches.items():
        form = phrase_stems(match["name"], lexicon.vocabulary)
        if form not in known and not (game.behaviours or any(form[:-1] == other for other in known)):
            known.append(form)
            Member(game.strangers, passage.text[slice(*match.span("name"))]).forms.append(form)
