"""Courses that the learner writes code in, and the check of what that code draws."""
