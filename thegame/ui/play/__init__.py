"""The Play page: a frozen `Table`, its pure `update`, the scene that shows it, and the `Host` that runs them."""
