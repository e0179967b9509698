//! What the machine has to spare, and what this process has used.

use std::time::Duration;

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// The memory that this process could have, if the system tells. It suits [`Request::memory`](crate::Request::memory).
///
/// On Linux that is within the limits of its control group and of all above it, as Slurm, systemd and containers set.
pub fn free_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let own_group = sysinfo::get_current_pid().ok().and_then(|pid| {
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, ProcessRefreshKind::nothing());
        system.process(pid)?.cgroup_limits()
    });
    // A group's page cache gives way, so only what its processes hold counts against its limit.
    let groups = [own_group, system.cgroup_limits()].into_iter().flatten();
    let room = groups.map(|limits| limits.total_memory.saturating_sub(limits.rss));
    Some(room.fold(system.available_memory(), u64::min)).filter(|&bytes| bytes > 0)
}

/// The time that all threads of this process have had on the processor, if the system tells.
pub fn processor_time() -> Option<Duration> {
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[pid]),
        false,
        ProcessRefreshKind::nothing().with_cpu(),
    );
    Some(Duration::from_millis(system.process(pid)?.accumulated_cpu_time()))
}
