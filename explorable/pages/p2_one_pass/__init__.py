"""Part II: one pass."""
