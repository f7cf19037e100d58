"""Endless problems to work by hand, one file a family of methods."""
