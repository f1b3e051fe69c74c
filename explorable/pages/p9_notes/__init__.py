"""Notation and credits."""
