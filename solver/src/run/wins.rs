//! The distances of the wins, which the fast form leaves out and the compact forms need.
//!
//! A probe finds a win's distance from the losses one ply ahead. A compact form does not store those losses, and finds
//! them from the wins. So distances that are to be made compact are solved with their wins, anew if need be.

use std::collections::BTreeSet;

use morris_db::{Form, Metric};
use morris_game::Table;

use super::agenda::Agenda;
use super::file_id::FileId;
use super::request::Request;
use super::states;
use super::units::WorkUnit;

/// Whether files of distances that end in `form` have the wins' entries even where they could spare them.
pub(super) fn are_kept(request: &Request, form: Form) -> bool {
    form != Form::Fast || request.keeps_wins
}

/// Has the units of an agenda write the wins' entries, if they are to be kept.
pub(super) fn provide(request: &Request, agenda: &mut Agenda) {
    if !are_kept(request, agenda.form) {
        return;
    }
    let lacking = files_that_lack_them(agenda);
    if !lacking.is_empty() {
        let files: BTreeSet<FileId> = agenda.solved_files().chain(lacking).collect();
        let is_whole = |file: FileId| agenda.survey.is_whole(file) || agenda.copies.contains(&file);
        agenda.units = WorkUnit::making(&agenda.layers, &files, is_whole);
        agenda.state_units = states::take_from(&mut agenda.units, request.rules);
        let solved: Vec<FileId> = agenda.solved_files().collect();
        agenda.convert_also(solved);
    }
    for unit in &mut agenda.units {
        unit.keeps_wins = true;
    }
}

/// The stored files without wins whose own table, or the one that its quiet moves lead to, is to be made compact.
fn files_that_lack_them(agenda: &Agenda) -> Vec<FileId> {
    let converted = agenda.conversions.iter().filter(|file| agenda.form != Form::Fast && file.metric != Metric::Plies);
    let tables: BTreeSet<Table> = converted.flat_map(|file| [file.table, file.table.mirror()]).collect();
    let lacking =
        agenda.survey.sound.iter().filter(|(file, header)| header.losses_only && tables.contains(&file.table));
    lacking.map(|(&file, _)| file).collect()
}
