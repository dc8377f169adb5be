"""One call from its door to its answer: which brakes it meets, and in what order."""
