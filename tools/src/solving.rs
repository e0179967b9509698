//! What the commands that run the solver have in common.

use morris_api::Failure;
use morris_db::Content;
use morris_solver::{Kernel, Plan, Progress, Report};

use crate::context::Context;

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

/// Runs a plan with a progress bar.
pub(crate) fn run(plan: Plan, doing: &str, context: &Context) -> Result<Report, Failure> {
    let bar = context.progress(doing, plan.work());
    Ok(plan.run(&|step| match step {
        Progress::Begun(part) => bar.at(part),
        Progress::Done(work) => bar.advance(work),
        _ => {}
    })?)
}

/// What the flags `--results-only`, `--distance` and `--depth` ask for.
pub(crate) fn content(results_only: bool, distance: bool, depth: bool) -> Content {
    if results_only { Content::Results } else { Content::with_lengths(distance, depth) }
}
