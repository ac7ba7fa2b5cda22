"""The screens without a card table, as HTML for the desk."""
