"""Extraction: season PDFs to a set, as printed.

`reader` makes each page a sheet of words with boxes: from its `textlayer` once `proof` has shown
that to be true, or else from its `scan`. Cards and scorecards are found on it by their labels
(`cards`, `scorecards`), and `assemble` puts the pages together.
"""
