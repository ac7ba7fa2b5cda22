"""The evidence for the habits: how often a review names the right one, and what the short card saves."""
