"""A project's summary as a document: text, Markdown, or one HTML file."""
