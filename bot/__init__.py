"""All that faces Discord: commands, screens, tables and delivery."""
