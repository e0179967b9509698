# Sends the jobs to Slurm. Each asks for the threads, the memory and the time that the plan gives it.

executor: slurm
jobs: 64
cores: 2048
# No job asks for more cores than this. Lower it if your machines have fewer.
max-threads: 32
# On NFS a new file can take this many seconds to show on another machine.
latency-wait: 90
# If your site needs them:
# default-resources:
#   slurm_account: NAME
#   slurm_partition: NAME
# If it keeps no accounts, so that `sacct` gives no answer:
# slurm-status-command: squeue
