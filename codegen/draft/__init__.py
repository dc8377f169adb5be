"""Operations to draft manifests. Pure functions."""
