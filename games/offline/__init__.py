"""The pages that a device keeps, for practice with no network."""
