"""Puzzles as plain data, and the one definition of when a clue holds.

Glossary:
    category     a set of values, such as colours; all categories have the same size
    value        one member of a category
    entity       one value of each category, matched together: a row of the answer
    slot         an entity's index from 0; in a row or circle, its position less one
    scale        an ordering of the entities: position, a category with numbers, or a hidden one
    rank         an entity's place on a scale, from 1
    clue         a condition on a solution
"""
