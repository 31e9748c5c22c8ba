"""`play`: the playground's server, its view of the points, and its page."""
