"""Turning plain rules into numba kernels. Every compiler trick lives here."""
