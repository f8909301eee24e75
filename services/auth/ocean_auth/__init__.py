"""Accounts, approval, roles, tokens, SSH keys, the notice and the audit log."""
