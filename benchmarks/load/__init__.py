"""What benchmarks.gateway needs around the servers that it measures."""
