# Snakemake reads this on every run of the Snakefile.

# A job that was killed, or has run out of memory or time, starts again with more of both.
retries: 2
rerun-incomplete: true
keep-going: true
# The plan shrinks from run to run, and that is no reason to do anything again.
rerun-triggers: mtime
# With thousands of jobs, the default scheduler takes longer than the jobs do.
scheduler: greedy
