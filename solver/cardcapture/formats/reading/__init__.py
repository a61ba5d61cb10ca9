"""From what people and programs write to games and seeds."""
