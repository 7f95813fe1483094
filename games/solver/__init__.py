"""Compiled searches. Only the worker and `kabal solve` import this package, as numba is heavy."""
