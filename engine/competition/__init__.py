"""Stroke play, match play, teams and seasons, for whichever game plays the holes."""
