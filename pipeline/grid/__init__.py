"""*APBA Master Golf*: its set on disk, and the stages that check, print, play and report on it."""
