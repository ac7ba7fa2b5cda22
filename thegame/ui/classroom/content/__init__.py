"""Probability demos for a class: their content, a lesson's state, rooms and printouts. Nothing here draws."""
