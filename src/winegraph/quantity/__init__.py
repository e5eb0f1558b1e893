"""Money, sizes, counts, years and strengths, however they are written."""
