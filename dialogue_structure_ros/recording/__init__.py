"""Bags: writing and reading them, and what can be learnt from them. None of it needs ROS."""
