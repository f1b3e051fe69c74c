"""Part V: conditioning."""
