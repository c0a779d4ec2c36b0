"""Writing a drawn scene out: as HTML with its program, or through matplotlib; and its TeX."""
