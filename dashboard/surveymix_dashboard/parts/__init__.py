"""The sections that the pages in views/ are laid out from."""
