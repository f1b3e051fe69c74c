"""Part VIII: your turn."""
