"""Unsupervised learning: methods that find structure without labels."""
