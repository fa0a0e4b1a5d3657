"""The journal, retold: as a story to read, as highlights, and as "previously"."""
