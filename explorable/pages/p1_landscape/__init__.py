"""Part I: the landscape."""
