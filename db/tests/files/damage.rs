//! Accidents: each gives an error that names the file, and never a wrong value.

use std::fs;

use morris_db::{Database, Error, Form, Metric};
use morris_game::{Position, Value};

use crate::specimen::{METRICS, Specimen, header_size, repair_header};

/// The file fails its check as damaged, and each probe is right or blames that file.
#[track_caller]
fn assert_damaged(specimen: &Specimen, samples: &[(Position, Value)], metric: Metric, what: &str) {
    let file = specimen.path(metric);
    let blames = |error: &Error| matches!(error, Error::Damaged { path, .. } if *path == file);
    assert!(specimen.check(metric).is_err_and(|error| blames(&error)), "{metric}, {what}");
    let database = specimen.database();
    for (position, value) in samples {
        let found = database.value(position);
        assert!(found.as_ref().map_or_else(blames, |found| found == value), "{metric}, {what}: {found:?}");
    }
}

#[test]
fn sound_files_read_back_with_any_cache() {
    let specimen = Specimen::regular();
    assert_eq!(specimen.samples().len(), 6);
    for cache in [0, 20_000, Database::DEFAULT_CACHE] {
        let database = Database::with_cache(specimen.directory.root(), cache).unwrap();
        for (position, value) in specimen.samples() {
            assert_eq!(database.exact_value(&position).unwrap(), value);
        }
    }
}

#[test]
fn every_flipped_bit_is_caught() {
    for metric in METRICS {
        let specimen = Specimen::regular();
        let (samples, mut image) = (specimen.samples(), specimen.image(metric));
        for bit in 0..8 * image.len() {
            image[bit / 8] ^= 1 << (bit % 8);
            specimen.replace(metric, &image);
            assert_damaged(&specimen, &samples, metric, &format!("bit {bit} flipped"));
            image[bit / 8] ^= 1 << (bit % 8);
        }
    }
}

#[test]
fn every_wrong_length_is_caught() {
    for metric in METRICS {
        let specimen = Specimen::regular();
        let (samples, image) = (specimen.samples(), specimen.image(metric));
        for length in (0..image.len() + 9).filter(|&length| length != image.len()) {
            specimen.replace(metric, &[&image[..], &[0; 9]].concat()[..length]);
            assert_damaged(&specimen, &samples, metric, &format!("{length} bytes"));
        }
    }
}

#[test]
fn a_sound_piece_in_the_wrong_place_is_caught() {
    let specimen = Specimen::regular();
    let (image, mut file) = (specimen.image(Metric::Results), specimen.file(Metric::Results));
    let [first, second] = [0, 1].map(|piece| file.pieces[piece].len() + 4);
    let start = image.len() - first - second;
    file.pieces.reverse();
    let exchanged = [&file.to_bytes()[..start], &image[start + first..], &image[start..][..first]].concat();
    specimen.replace(Metric::Results, &exchanged);
    assert_damaged(&specimen, &specimen.samples(), Metric::Results, "pieces exchanged");
}

#[test]
fn a_sound_piece_under_the_header_of_another_form_is_caught() {
    let specimen = Specimen::regular();
    let (image, mut file) = (specimen.image(Metric::Results), specimen.file(Metric::Results));
    file.header.form = Form::Small;
    let header = header_size(&image);
    specimen.replace(Metric::Results, &[&file.to_bytes()[..header], &image[header..]].concat());
    assert_damaged(&specimen, &specimen.samples(), Metric::Results, "header exchanged");
}

#[test]
fn a_model_reads_back_and_is_checked() {
    let specimen = Specimen::regular();
    let mut file = specimen.file(Metric::Results);
    file.model = b"some weights".to_vec();
    let mut image = file.to_bytes();
    specimen.replace(Metric::Results, &image);
    let open = || specimen.directory.require(specimen.rules, specimen.table, Metric::Results).unwrap();
    assert_eq!(open().model().unwrap(), file.model);
    let refusal = open().check().unwrap_err();
    assert!(matches!(&refusal, Error::Inconsistent { reason, .. } if reason.starts_with("its model")), "{refusal}");

    let start = header_size(&image);
    image[start] ^= 1;
    specimen.replace(Metric::Results, &image);
    assert_damaged(&specimen, &specimen.samples(), Metric::Results, "model changed");
}

#[test]
fn a_file_under_another_name_is_foreign() {
    let specimen = Specimen::regular();
    // `4-5` has as many positions as `5-4`, so nothing but the header tells them apart.
    for (rules, table, metric) in
        [("five", "4-5", Metric::Results), ("five,flying=yes", "5-4", Metric::Results), ("five", "5-4", Metric::Plies)]
    {
        let (rules, table) = (rules.parse().unwrap(), table.parse().unwrap());
        let path = specimen.directory.path(rules, table, metric);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, specimen.image(Metric::Results)).unwrap();
        let error = specimen.directory.open(rules, table, metric).unwrap_err();
        assert!(
            matches!(&error, Error::Foreign { holds, .. } if holds == "the results of table 5-4 of board16-noflying")
        );
    }
}

#[test]
fn a_later_version_is_too_new_whatever_else_it_has_changed() {
    let specimen = Specimen::regular();
    let mut image = specimen.image(Metric::Results);
    image[8] = 4;
    image[16..].fill(0xAA);
    repair_header(&mut image);
    specimen.replace(Metric::Results, &image);
    let error = specimen.database().value(&specimen.samples()[0].0).unwrap_err();
    assert!(matches!(error, Error::TooNew { version, .. } if version == image[8].into()), "{error}");
}

#[test]
fn what_is_missing_is_named_and_is_found_once_it_is_there() {
    let specimen = Specimen::regular();
    let (database, (position, value)) = (specimen.database(), specimen.samples()[0]);
    for metric in METRICS {
        fs::remove_file(specimen.path(metric)).unwrap();
    }
    for (absent, then) in [(Metric::Results, value.outcome().into()), (Metric::Plies, value)] {
        let error = database.exact_value(&position).unwrap_err();
        assert!(matches!(error, Error::Missing { table, .. } if table == specimen.table));
        assert_eq!(error.missing_metric(), Some(absent));
        specimen.replace(absent, &specimen.image(absent));
        assert_eq!(database.value(&position).unwrap(), then);
    }
}
