"""Tournaments and seasons.

What the user asks for becomes a `plan`, which `run` plays with either game. At the `table` the
user's entries are kept in order, so that the plan, the seed and the entries are a whole saved game.
"""
