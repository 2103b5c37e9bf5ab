"""Tools for developers: screenshots, thumbnails and the README's recording."""
