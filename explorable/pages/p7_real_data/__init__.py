"""Part VII: real data."""
