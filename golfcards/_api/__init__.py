"""The public functions, each the twin of a command. Slow imports wait until they are needed."""
