"""Part VI: stopping."""
