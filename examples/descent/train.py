"""Ten steps down a parabola, at the learning rate LR. It writes its loss into its run's own folder."""

import os
from pathlib import Path

weight = 0.0
for _ in range(10):
    weight -= float(os.environ["LR"]) * 2 * (weight - 3)
Path("loss.txt").write_text(f"{(weight - 3) ** 2:.4f}\n")
