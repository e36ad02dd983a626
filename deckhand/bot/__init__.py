"""Everything that faces Discord or the operator."""
