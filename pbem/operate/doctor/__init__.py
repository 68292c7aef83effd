"""Check an installation and its mail, for `pbem doctor`."""
