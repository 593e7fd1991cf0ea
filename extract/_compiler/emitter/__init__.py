"""Writing typed terms: branches, joins, loops and conversions. It knows no syntax or ownership."""
