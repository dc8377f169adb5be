"""`gen manifests`: comparing fresh drafts with the workspace, and planning what to write."""
