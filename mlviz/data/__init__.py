"""Data sets: generated, bundled, drawn and uploaded."""
