"""Puzzles as plain data, and the one definition of when a clue holds.

Glossary:
    category     a set of values, such as colours, matched one to one with the entities
    shared       a category of which each entity has one value, which may repeat or go unused
    value        one member of a category
    entity       one value of each category, matched together: a row of the answer
    slot         an entity's index from 0; in a row or circle, its position less one
    scale        an ordering of the entities: position, a category with numbers, or a hidden one
    rank         an entity's place on a scale, from 1
    layer        a shared category or a hidden scale: it gives each entity a level, from 0
    clue         a condition on a solution
    form         a clue as it was written, with quantifiers and sums that expand to the core kinds
"""
