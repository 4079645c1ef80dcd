"""A game being played, by people or by styles, whichever game it is.

It is a list of answers: throws, cards, decisions and corrections by hand. Its position is that
list replayed, so taking back, saving and review need nothing more. Each kind of game supplies a
`Referee`, who asks the questions and applies the answers, and a `Judge`, who knows the chances.
"""
