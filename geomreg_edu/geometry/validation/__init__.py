"""Turning what a user passes into arrays, or into an error that says what to mend."""

from geomreg_edu.geometry.validation.arrays import *  # noqa: F403
