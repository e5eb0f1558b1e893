"""From features and weights to the best tags for a sequence, and how sure each is."""
