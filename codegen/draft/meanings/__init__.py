"""What a field's codes mean and what its unit is, as far as the spec says."""
