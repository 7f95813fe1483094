"""What background jobs run on."""
