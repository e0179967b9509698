//! Which tables end with finishing distances, and which with exact ones. None keeps both.
//!
//! Finishing distances are never solved, but rounded from exact ones that have the wins' entries. Exact distances are
//! given up only when a compact form is asked for by name, and only if they are in the fast form.

use std::collections::BTreeSet;

use morris_db::{Form, Metric, Metrics};
use morris_game::Table;

use super::file_id::FileId;
use super::request::Request;
use super::survey::Survey;

/// What is to happen to the two kinds of distance.
#[derive(Debug, Default)]
pub(super) struct Changes {
    /// The files of finishing distances to write.
    pub(super) rounded: BTreeSet<FileId>,
    /// The files of distances that must be there, in the fast form if they are to be rounded.
    pub(super) exact: BTreeSet<FileId>,
    /// The files to remove once the other kind is stored.
    pub(super) superseded: BTreeSet<FileId>,
}

impl Changes {
    /// For `tables` that are to end in `form`.
    pub(super) fn new(request: &Request, survey: &Survey, tables: &[Table], form: Form) -> Self {
        let mut changes = Self::default();
        for finishing in FileId::all(request.rules, tables.iter().copied(), Metrics::from(Metric::Finishing)) {
            let exact = finishing.source();
            match kind_to_keep(request, survey, finishing, form) {
                Some(Metric::Finishing) => {
                    let is_current = |stored: Form| stored == form || request.form.is_none();
                    let must_round = !survey.form(finishing).is_some_and(is_current);
                    if must_round {
                        changes.rounded.insert(finishing);
                        changes.exact.insert(exact);
                    }
                    changes.superseded.extend((must_round || survey.has(exact)).then_some(exact));
                }
                Some(_) => {
                    changes.exact.insert(exact);
                    changes.superseded.extend(survey.has(finishing).then_some(finishing));
                }
                None => {}
            }
        }
        changes
    }
}

/// The kind of distance that the table of a `finishing` file ends with, if any.
fn kind_to_keep(request: &Request, survey: &Survey, finishing: FileId, form: Form) -> Option<Metric> {
    let (asked, exact) = (request.metrics_in(form), finishing.source());
    let may_give_up_exact = match survey.form(exact) {
        Some(stored) => stored == Form::Fast && request.form.is_some() && asked.contains(Metric::Finishing),
        None => !survey.has(exact) || survey.has(finishing),
    };
    if asked.contains(Metric::Distances) || !may_give_up_exact {
        Some(Metric::Distances)
    } else if asked.contains(Metric::Finishing) || survey.has(finishing) {
        Some(if form == Form::Fast { Metric::Distances } else { Metric::Finishing })
    } else {
        None
    }
}
