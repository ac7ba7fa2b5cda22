"""The progress in the browser's storage, for pages that are not on the runtime."""
