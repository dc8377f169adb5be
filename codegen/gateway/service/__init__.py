"""What every door talks to: the pipeline, the built-in tools and reloading."""
