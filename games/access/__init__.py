"""Who may see what of an attempt."""
