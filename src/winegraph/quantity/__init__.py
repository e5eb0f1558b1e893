"""Money, sizes, counts, years and strengths, however they are written.

`scanner` finds them in a text. The other modules say what those found mean in a cell, a line or a label.
"""
