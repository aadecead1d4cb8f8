"""Extraction: season PDFs to a set, as printed.

A page becomes a sheet of words with boxes (`textlayer`). Cards and scorecards are found on it by
their labels (`cards`, `scorecards`), and `assemble` puts the pages together.
"""
