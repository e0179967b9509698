//! Files that change under an open database: a probe is right or an error, and right again once the file is whole.

use std::fs;

use morris_db::{Database, Error};

use crate::specimen::{METRICS, Specimen};

/// Without a cache, so that every probe meets the files as they are.
fn warm_database(specimen: &Specimen) -> Database {
    let database = Database::with_cache(specimen.directory.root(), 0).unwrap();
    assert_all_right(specimen, &database);
    database
}

#[track_caller]
fn assert_all_right(specimen: &Specimen, database: &Database) {
    for (position, value) in specimen.samples() {
        assert_eq!(database.exact_value(&position).unwrap(), value);
    }
}

#[test]
fn a_file_that_is_cut_short_is_damaged_until_it_is_whole_again() {
    for metric in METRICS {
        let specimen = Specimen::regular();
        let (database, image) = (warm_database(&specimen), specimen.image(metric));
        for length in [0, image.len() / 2] {
            specimen.replace(metric, &image[..length]);
            let error = database.exact_value(&specimen.samples()[0].0).unwrap_err();
            assert!(matches!(&error, Error::Damaged { path, .. } if *path == specimen.path(metric)), "{error}");
            specimen.replace(metric, &image);
            assert_all_right(&specimen, &database);
        }
    }
}

#[test]
fn a_damaged_piece_is_read_anew_after_a_repair() {
    for metric in METRICS {
        let specimen = Specimen::regular();
        let mut image = specimen.image(metric);
        *image.last_mut().unwrap() ^= 1;
        specimen.replace(metric, &image);
        let database = specimen.database();
        let errors = specimen.samples().into_iter().filter_map(|(position, _)| database.exact_value(&position).err());
        assert!(errors.filter(|error| matches!(error, Error::Damaged { .. })).count() > 0);
        specimen.directory.store(&specimen.file(metric)).unwrap();
        assert_all_right(&specimen, &database);
    }
}

#[test]
fn a_file_that_is_deleted_is_missing() {
    for metric in METRICS {
        let specimen = Specimen::regular();
        let database = warm_database(&specimen);
        fs::remove_file(specimen.path(metric)).unwrap();
        assert_eq!(database.exact_value(&specimen.samples()[0].0).unwrap_err().missing_metric(), Some(metric));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_file_is_held_between_probes() {
    let specimen = Specimen::regular();
    let _database = warm_database(&specimen);
    let root = specimen.directory.root();
    let mut open = fs::read_dir("/proc/self/fd").unwrap().flat_map(|entry| fs::read_link(entry.unwrap().path()));
    assert_eq!(open.find(|path| path.starts_with(root)), None);
    assert!(!fs::read_to_string("/proc/self/maps").unwrap().contains(root.to_str().unwrap()));
}
