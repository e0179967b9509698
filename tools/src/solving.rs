//! What the commands that run the solver have in common.

use morris_solver::{Kernel, Plan, Progress, Report};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::context::Context;
use crate::failure::Failure;

#[derive(Debug, clap::Args)]
pub(crate) struct KernelArg {
    /// The instructions to use [default: the best that this processor has]
    #[arg(long, env = "MORRIS_KERNEL", value_name = "NAME")]
    kernel: Option<KernelName>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum KernelName {
    /// 512-bit vectors: AVX-512 F, BW, DQ and VL
    Avx512,
    /// 256-bit vectors and BMI2
    Avx2,
    /// 128-bit vectors: SSSE3 or NEON
    #[value(name = "128", aliases = ["ssse3", "neon"])]
    Vector128,
    /// Plain integers
    Portable,
}

impl KernelArg {
    pub(crate) fn chosen(&self) -> Kernel {
        self.kernel.map_or_else(Kernel::best, |name| match name {
            KernelName::Avx512 => Kernel::Avx512,
            KernelName::Avx2 => Kernel::Avx2,
            KernelName::Vector128 => Kernel::Vector128,
            KernelName::Portable => Kernel::Portable,
        })
    }
}

/// The memory that this process could have, if the system tells.
///
/// On Linux that is within the limits of its control group and of all above it, as Slurm, systemd and containers set.
pub(crate) fn free_memory() -> Option<u64> {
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

/// Runs a plan with a progress bar.
pub(crate) fn run(plan: Plan, doing: &str, context: &Context) -> Result<Report, Failure> {
    let bar = context.progress(doing, plan.work());
    Ok(plan.run(&|step| match step {
        Progress::Begun(part) => bar.at(part),
        Progress::Done(work) => bar.advance(work),
        _ => {}
    })?)
}
