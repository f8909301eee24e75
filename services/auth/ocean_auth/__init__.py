"""Accounts, approval, roles, tokens and SSH keys."""
