"""What every feature stands on: settings, the database, loops, errors and pages."""
