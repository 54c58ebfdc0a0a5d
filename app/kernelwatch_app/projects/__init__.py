"""Projects: separate histories, each with its main branch."""
