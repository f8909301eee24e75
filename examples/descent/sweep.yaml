# ocean run -f examples/descent/sweep.yaml
name: descent
command: python3 train.py
project: .
time_limit: 10m
max_running: 2
env:
  PYTHONHASHSEED: 0
grid:
  LR: [1e-2, 0.50]
