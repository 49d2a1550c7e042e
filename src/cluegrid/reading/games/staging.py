"""Reads a game's setting: its sorts, its model, and which sentences are the setting's own."""

from dataclasses import dataclass

from cluegrid.reading.games.cast import Casting, Stock
from cluegrid.reading.games.game import Game
from cluegrid.reading.games.modelling import Modelling
from cluegrid.reading.games.paper import Paper
from cluegrid.reading.games.quotas import Quota, Scan, scanned
from cluegrid.reading.games.speakers import add_kinds, add_strangers
from cluegrid.reading.games.tagging import Tagged, Tagger
from cluegrid.reading.parsing.chart import UnclearError
from cluegrid.reading.parsing.lattice import Lexicon
from cluegrid.reading.semantics.parts import Sense
from cluegrid.reading.text.layout import Passage


@dataclass
class Stage:
    """`defaults` are quotas that the text takes for granted. `spellings` give a stem's first word."""

    game: Game
    stock: Stock
    setting: list[Passage]
    scans: dict[Passage, Scan]
    defaults: list[Quota]
    spellings: dict[str, str]


def staged(paper: Paper, lexicon: Lexicon, may_be_ordered: bool = True) -> Stage:
    stock = Casting(paper, lexicon).take()
    if not stock.sorts:
        raise UnclearError("unread_setting")
    told = [each for each in paper.told if not each.override]
    game = Game(lexicon.vocabulary, stock.sorts, stock.sorts[0])
    behaving = add_kinds(game, told, lexicon)
    add_strangers(game, told, lexicon)
    named = [
        sort
        for sort in game.sorts
        if sort.members[0].forms and not sort.form and sort.members[0] not in game.behaviours
    ]
    if not named:
        raise UnclearError("unread_setting")
    game.cast = max(named, key=lambda sort: len(sort.members))
    game.order = min(
        (sort for sort in game.sorts if sort.form),
        key=lambda sort: sort.form in ("daytime", "clock"),
        default=None,
    )
    whole = "\n".join(each.folded for each in told)
    game.is_round = lexicon.says("circle", whole)
    if start := lexicon.patterns["start"].search(whole):
        game.start = (lexicon.vocabulary.stem(start[1]),)
    tagger = Tagger(game, lexicon, stock.spans)
    tagged = {each: tagger.tagged(each) for each in told}
    setting = _setting(paper, tagged, stock, behaving)
    game.story = " ".join(each.folded for each in setting)
    game.known = {word.stem for each in setting for word in tagged[each].words} - stock.doubtful
    scans = {
        each: Scan() if each in behaving else scanned(tagger.tagged(each), game, lexicon) for each in told
    }
    sound = [
        scan for each, scan in scans.items() if scan.stop is None and not lexicon.says("speech", each.folded)
    ]
    conditions = [tagged[each] for each in told if each not in setting or scans[each].stop is not None]
    comparisons = [
        sense
        for each in conditions
        for tag in ("MORE", "MOST")
        for sense in each.meanings(tag)
        if isinstance(sense, Sense)
    ]
    modelling = Modelling(
        game, lexicon, sound, whole, sorted(comparisons, key=lambda sense: sense.dimension == "amount")
    )
    orders = [
        each.meanings(tag)
        for each in conditions
        if not lexicon.says("counting", each.passage.folded)
        for tag in (*lexicon.settings["ordering"], "ORD")
    ]
    modelling.settle(may_be_ordered and any(orders))
    accepted = [each for each in setting if scans[each].stop is None or each in stock.spans]
    game.known = {word.stem for each in accepted for word in tagged[each].words} - stock.doubtful
    game.traits = _traits([each.passage for each in conditions], game, lexicon)
    spellings = {word.stem: word.key for each in reversed(told) for word in tagged[each].words}
    return Stage(game, stock, setting, scans, modelling.defaults, spellings)


def _setting(
    paper: Paper, tagged: dict[Passage, Tagged], stock: Stock, behaving: list[Passage]
) -> list[Passage]:
    """Up to the heading; with none, up to the first sentence after the lists that names a member."""
    told = [*tagged]
    if paper.heading is not None:
        return [each for each in paper.told[: paper.heading] if each in tagged]
    after = max(
        (at + 1 for at, each in enumerate(told) if each in stock.spans or each in behaving), default=0
    )
    naming = (
        at
        for at in range(after, len(told))
        if (at and told[at].marker) or tagged[told[at]].meanings("MEMBER")
    )
    return told[: next(naming, len(told))]


def _traits(conditions: list[Passage], game: Game, lexicon: Lexicon) -> set[str]:
    """Where some are interviewed and some hired, only the verb that the setting has first is the main one."""
    found = {
        game.vocabulary.stem(verb)
        for each in conditions
        for verb in lexicon.patterns["bare_verb"].findall(each.folded)
    }
    return (
        {*sorted(sorted(found), key=lambda stem: game.story.find(stem) % (len(game.story) + 1))[1:]}
        if game.selects
        else set()
    )
