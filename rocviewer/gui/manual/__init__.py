"""The manual under Help: the pages of docs/, shown offline."""
