"""Pictures for scenes and handouts: reading what people bring, and serving it."""
