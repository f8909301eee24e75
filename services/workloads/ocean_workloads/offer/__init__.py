"""What the lab offers: instance types, images and limits."""
