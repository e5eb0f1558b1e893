"""What people ask of a wine, in their own words: one grammar for a filter, a guest's limit and a dish's text."""
