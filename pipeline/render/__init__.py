"""Printing: golfer cards and scorecards as PDFs. The designs are in `templates/print`."""
