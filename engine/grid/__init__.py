"""*APBA Master Golf*: maps, charts, calls and play. Rule ids are in docs/grid-rules.md."""
