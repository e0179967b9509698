# Snakemake reads this on every run of the Snakefile.

# A job that fails starts again, with more memory or time if that is what it has run out of.
retries: 2
rerun-incomplete: true
keep-going: true
# The plan shrinks from run to run, and that is no reason to do anything again.
rerun-triggers: mtime
# With thousands of jobs, the default scheduler takes longer than the jobs do.
scheduler: greedy
