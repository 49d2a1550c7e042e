"""Options that are no sentence: a list, an assignment or a number."""

from cluegrid.reading.games import asks
from cluegrid.reading.games import builders as make
from cluegrid.reading.games.sorts import Member
from cluegrid.reading.parsing.rules import Rules

rule = Rules()

rule(
    "item", "a named item", "'the|a|an'? name", lambda game, name: name if isinstance(name, Member) else None
)
rule("item", "a bare number", "NUM", make.bare_number)
rule("members", "a first item", "item", lambda game, member: (member,))
rule("members", "another item", "members ',|and|,_and|;|,_then' item", asks.one_more)
rule("members", "only those", "members 'only'")
rule("entry", "a key and its items", "item ':|—' members", asks.entry)
rule(
    "entry",
    "a key with nothing",
    "item ':' 'none|no_one|nothing|empty'",
    lambda game, key: asks.entry(game, key, None),
)
rule("entries", "a first entry", "entry")
rule("entries", "another entry", "entries ';|,|.'? entry", lambda game, first, last: first + last)
rule("filler", "a term", "-PREP? term")
rule("number", "a number", "'exactly'? NUM -KIND?")
rule("number", "none", "'none'", make.constant(0))

rule("columns", "two columns", "members members", lambda game, first, second: (first, second))
rule("columns", "another column", "columns members", lambda game, columns, last: (*columns, last))
rule("item", "an item with its article", "'those_of|that_of' item")
