"""Reads a game's setting: its sorts, its model, and which sentences are the setting's own."""

from dataclasses import dataclass, replace

from cluegrid.language.messages import say
from cluegrid.reading.games.cast import Casting, Stock
from cluegrid.reading.games.game import Game
from cluegrid.reading.games.paper import Paper, cut
from cluegrid.reading.games.quotas import Quota, Scan, scanned
from cluegrid.reading.games.speakers import add_kinds, add_strangers
from cluegrid.reading.games.tagger import Tagged, Tagger
from cluegrid.reading.games.ties import Modelling
from cluegrid.reading.games.unlisted import sort_named
from cluegrid.reading.overlay import corrected
from cluegrid.reading.parsing.chart import UnclearError
from cluegrid.reading.parsing.lattice import Lexicon
from cluegrid.reading.semantics.parts import Sense
from cluegrid.reading.text.layout import Passage


@dataclass
class Stage:
    """`defaults` are quotas that the text takes for granted. `spellings` give a stem's first word."""

    told: list[Passage]
    game: Game
    stock: Stock
    setting: list[Passage]
    scans: dict[Passage, Scan]
    defaults: list[Quota]
    spellings: dict[str, str]
    guessed: list[str]


def staged_bare(paper: Paper, lexicon: Lexicon) -> Stage:
    """The setting is all before a colon or the first speech."""
    told = [each for each in paper.told if not each.override]
    situation = sort_named([say(lexicon.vocabulary.code, "situation")], lexicon)
    situation.name = situation.members[0].name
    situation.members[0].forms.clear()
    game = Game(lexicon.vocabulary, [situation], situation, selects=True, is_bare=True)
    add_strangers(game, told, lexicon)
    first_speech = next((at for at, each in enumerate(told) if lexicon.says("speech", each.folded)), 0)
    opening = max(
        (at + 1 for at, each in enumerate(told[:3]) if each.folded.endswith(":")), default=first_speech
    )
    setting = [each for each in told[:opening] if not lexicon.says("connective", each.folded)]
    return Stage(
        paper.told,
        game,
        Stock(),
        setting,
        {each: Scan(stop=None if each in setting else 0) for each in told},
        [],
        {},
        [],
    )


def staged(paper: Paper, lexicon: Lexicon, may_be_ordered: bool = True) -> Stage:
    stock = Casting(paper, lexicon).take()
    told = [each for each in paper.told if not each.override]
    whole = "\n".join(each.folded for each in told)
    game, behaving = _game(stock, told, whole, lexicon)
    tagger = Tagger(game, lexicon, stock.spans)
    tagged = {each: tagger.tagged(each) for each in told}
    setting = _setting(paper, tagged, stock, behaving)
    game.story = " ".join(each.folded for each in setting)
    game.known = {word.stem for each in setting for word in tagged[each].words} - stock.doubtful

    def scan_all() -> dict[Passage, Scan]:
        tagger = Tagger(game, lexicon, stock.spans)
        return {
            each: Scan() if each in behaving else scanned(tagger.tagged(each), game, lexicon) for each in told
        }

    scans = scan_all()
    cast = Modelling(game, lexicon, [scans[each] for each in setting], whole, []).cast()
    if cast is not game.cast:
        game.cast = cast
        scans = scan_all()
    if shorter := _with_conditions_apart(paper, scans, tagged, stock, lexicon):
        return staged(shorter, lexicon, may_be_ordered)
    conditions = [tagged[each] for each in told if each not in setting or scans[each].stop is not None]
    sound = [
        scan
        for each, scan in scans.items()
        if scan.stop is None
        and (each in setting or not (scan.has_new_words or tagged[each].meanings("MEMBER")))
        and not lexicon.says("speech", each.folded)
    ]
    modelling = Modelling(game, lexicon, sound, whole, _comparisons(conditions))
    is_ordered = (
        modelling.is_single_file or game.is_round or any(_orders(each, lexicon) for each in conditions)
    )
    modelling.settle(may_be_ordered and is_ordered)
    accepted = [each for each in setting if scans[each].stop is None or each in stock.spans]
    game.known = {word.stem for each in accepted for word in tagged[each].words} - stock.doubtful
    game.traits = _traits([each.passage for each in conditions], game, lexicon)
    spellings = {word.stem: word.key for each in reversed(told) for word in tagged[each].words}
    return Stage(paper.told, game, stock, setting, scans, modelling.defaults, spellings, modelling.guessed)


def _with_conditions_apart(
    paper: Paper, scans: dict[Passage, Scan], tagged: dict[Passage, Tagged], stock: Stock, lexicon: Lexicon
) -> Paper | None:
    """A sentence that lists the cast may go on with a condition."""
    for passage, spans in stock.spans.items():
        stop = scans[passage].stop
        if stop and spans and not passage.correction:
            limits = max(end for _, end, _ in spans), tagged[passage].words[stop].start + 1
            if starts := [
                match.end() for match in lexicon.patterns["next_clause"].finditer(passage.folded, *limits)
            ]:
                at = paper.told.index(passage)
                pieces = [corrected(each, paper.corrections) for each in cut(passage, starts[-1:])]
                told = [*paper.told[:at], *pieces, *paper.told[at + 1 :]]
                return replace(
                    paper, told=told, heading=paper.heading and paper.heading + (at < paper.heading)
                )
    return None


def _game(stock: Stock, told: list[Passage], whole: str, lexicon: Lexicon) -> tuple[Game, list[Passage]]:
    """With its longest list as the cast, for now; and the sentences that say who lies."""
    if not stock.sorts:
        raise UnclearError("unread_setting")
    game = Game(lexicon.vocabulary, stock.sorts, stock.sorts[0], is_round=lexicon.says("circle", whole))
    behaving = add_kinds(game, told, lexicon)
    add_strangers(game, told, lexicon)
    named = [
        sort
        for sort in game.sorts
        if sort.members[0].forms and not sort.form and sort.members[0] not in game.behaviours
    ]
    named = named or [sort for sort in game.sorts if sort.form == "cardinal"][:1]
    if not named:
        raise UnclearError("unread_setting")
    game.cast = max(named, key=lambda sort: len(sort.members))
    game.order = min(
        (sort for sort in game.sorts if sort.form),
        key=lambda sort: (sort is game.cast, sort.form in ("daytime", "clock")),
        default=None,
    )
    if start := lexicon.patterns["start"].search(whole):
        game.start = (lexicon.vocabulary.stem(start[1]),)
    return game, behaving


def _comparisons(conditions: list[Tagged]) -> list[Sense]:
    senses = [sense for each in conditions for tag in ("MORE", "MOST") for sense in each.meanings(tag)]
    return sorted(
        (sense for sense in senses if isinstance(sense, Sense)), key=lambda sense: sense.dimension == "amount"
    )


def _orders(tagged: Tagged, lexicon: Lexicon) -> bool:
    """Whether it has a word of order, and something that the word could be about."""
    is_counting = lexicon.says("counting", tagged.passage.folded)
    tags = {*lexicon.settings["ordering"], "PLACING"} - ({"MORE"} if is_counting else set())
    named = [at for at, spans in enumerate(tagged.lattice) if "MEMBER" in spans or "KIND" in spans]
    ordering = [at for at, spans in enumerate(tagged.lattice) if not tags.isdisjoint(spans)]
    comes_right = bool(named and ordering) and (lexicon.vocabulary.spaced or ordering[-1] > named[0])
    return comes_right or bool(named and tagged.meanings("ORD"))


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
