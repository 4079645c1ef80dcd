"""What the played games of both kinds share: records, dice, the compiler and threads.

A game's rules are plain functions of `records`. Called as they are, they play one game for
watching. Through `compiled` the same functions play thousands a second, `on_every_core`.

Code that may be compiled keeps to what numba understands, and allocates nothing:

- It takes and returns numbers, records, named tuples of numbers, and arrays that it was given.
- It loops with `range` and `while`, up to a count kept in a record: a packed list has no length of
  its own, only a capacity. It makes no list, string, generator or closure.
- It assigns numbers to fields, never a whole record or list. `copy_record` copies one.
- It calls other such functions by their bare names, with every argument given by position.
"""
