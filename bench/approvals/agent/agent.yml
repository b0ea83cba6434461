limits: { waiting_runs: 100000 } # One user stands for all.
