"""One folder per lesson, and `core`, which they share."""
