//! `morris certify`: a certificate that neither side can be made to lose.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use morris_api::Failure;
use morris_certificate::Certificate;
use morris_db::{Metric, shown};
use morris_upkeep::output;
use serde_json::json;

use crate::context::Context;
use crate::unpack::unpack;
use crate::{interrupt, units};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Where to write the certificate, or - for standard output. Only an earlier certificate is replaced
    file: PathBuf,
}

pub(crate) fn run(Args { file }: Args, context: &Context) -> Result<(), Failure> {
    let certificate = Certificate::of(&context.database()?, context.rules)?;
    if file == Path::new("-") {
        if io::stdout().is_terminal() {
            return Err(Failure::input("a certificate is not for a terminal: name a file, or pipe it to the checker"));
        }
        return write(certificate, io::stdout().lock(), context).map(drop);
    }

    let is_stream = file.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir());
    let bytes = if is_stream {
        let pipe = File::options().write(true).open(&file).map_err(morris_db::Error::io("write", &file))?;
        write(certificate, pipe, context)?
    } else {
        interrupt::catch("interrupted")?;
        let is_certificate = |path: &Path| File::open(path).is_ok_and(morris_certificate::may_be_certificate);
        output::write_file(&file, is_certificate, |out| write(certificate, out, context))?
    };
    let text = format!(
        "{}: a certificate of {} is in {}\nBuild its checker with `rustc -O proof/check.rs`, and give it the file.",
        context.rules,
        units::disk(bytes),
        shown(&file)
    );
    context.answer(&json!({ "rules": context.rules.to_string(), "file": file.to_string_lossy(), "bytes": bytes }), text)
}

fn write(certificate: Certificate, out: impl Write, context: &Context) -> Result<u64, Failure> {
    let tables = unpack(context, context.rules.tables(), Metric::Results)?;
    let bar = context.progress("certifying", certificate.work());
    Ok(certificate.write(&tables.directory, BufWriter::with_capacity(1 << 20, out), &|work| bar.advance(work))?)
}
