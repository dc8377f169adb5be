"""Where the brakes remember: SQLite or PostgreSQL behind one transaction type."""
