"""The set on disk, and one subpackage for each stage that reads or writes it."""
