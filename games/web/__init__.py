"""The games' API and pages."""
