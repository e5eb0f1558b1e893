"""A cellar that remembers: the person's own file, which is never changed, with a journal of what happened since."""
