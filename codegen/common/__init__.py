"""What every layer needs: errors, YAML, files, words and bundled resources."""
