"""From arguments to a request, and from a request to the legacy system's reply."""
