"""The pages, each a `runtime.Page` in a package of its own. None imports another."""
