"""Keeping a campaign for years: table files, fresh copies, backups and paper."""
