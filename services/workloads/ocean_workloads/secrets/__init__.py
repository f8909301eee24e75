"""Users' secrets: variables for their workloads, and logins for private registries."""
