"""Supervised learning: methods that learn from labelled rows."""
