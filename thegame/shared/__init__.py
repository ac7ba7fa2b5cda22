"""What several visitors share, and the store in which it outlives the server."""
