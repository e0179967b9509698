//! Sizes, counts and times as people read and write them.

use std::fmt::Display;
use std::time::Duration;

use bytesize::ByteSize;

/// A size on disk, in decimal units: `2.31 GB`.
pub(crate) fn disk(bytes: u64) -> String {
    with_three_digits(ByteSize(bytes).display().si())
}

/// A size in memory, in binary units: `3.10 GiB`.
pub(crate) fn memory(bytes: u64) -> String {
    with_three_digits(ByteSize(bytes).display().iec())
}

fn with_three_digits(size: impl Display) -> String {
    let whole_digits = format!("{size:.2}").find('.').unwrap_or(0);
    format!("{size:.*}", 3_usize.saturating_sub(whole_digits))
}

/// A count with its thousands apart: `27,000,000`.
pub(crate) fn count(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// A share from 0 to 1: `12.5%`.
pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// A number of tables: `1 table`, `498 tables`.
pub(crate) fn tables(number: usize) -> String {
    format!("{number} table{}", if number == 1 { "" } else { "s" })
}

/// A time: `0.4 s`, `71.3 s`, `8 min 20 s`, `3 h 5 min`.
pub(crate) fn time(time: Duration) -> String {
    match time.as_secs() {
        0..120 => format!("{:.1} s", time.as_secs_f64()),
        seconds @ 120..7200 => format!("{} min {} s", seconds / 60, seconds % 60),
        seconds => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
    }
}

/// A guess at a time: `under a second`, `roughly 71 s`, `roughly 8 min`, `roughly 3 h`.
pub(crate) fn rough_time(time: Duration) -> String {
    match time.as_secs() {
        0 => "under a second".into(),
        seconds @ 1..120 => format!("roughly {seconds} s"),
        seconds @ 120..7200 => format!("roughly {} min", (seconds + 30) / 60),
        seconds => format!("roughly {} h", (seconds + 1800) / 3600),
    }
}

/// What a solve takes: `roughly 2 min, 3.10 GiB of memory and about 2.31 GB of disk`.
pub(crate) fn cost(time: Duration, memory_bytes: u64, disk_bytes: u64) -> String {
    format!("{}, {} of memory and about {} of disk", rough_time(time), memory(memory_bytes), disk(disk_bytes))
}

/// Reads `4GiB`, `1.5 GB`, `600M` or a number of bytes. A letter alone is a binary unit.
pub(crate) fn parse_size(text: &str) -> Result<u64, String> {
    let is_letter_alone = text.trim_end().to_ascii_lowercase().ends_with(['k', 'm', 'g', 't']);
    let in_full = format!("{}{}", text.trim_end(), if is_letter_alone { "iB" } else { "" });
    in_full.parse().map(|ByteSize(bytes)| bytes).map_err(|_| "write a size such as 512MiB, 4GiB or 1.5GB".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_and_written() {
        assert_eq!(
            ["4GiB", "4g", "1.5 GB", "12"].map(parse_size),
            [Ok(4 << 30), Ok(4 << 30), Ok(1_500_000_000), Ok(12)]
        );
        assert!(["", "GB", "-1G", "4 gigs"].map(parse_size).iter().all(Result::is_err));
        assert_eq!([disk(999), disk(2_310_000_000), memory(12 << 30)], ["999 B", "2.31 GB", "12.0 GiB"]);
    }

    #[test]
    fn times_take_the_unit_that_suits_them() {
        assert_eq!([71, 500, 11_100].map(Duration::from_secs).map(time), ["71.0 s", "8 min 20 s", "3 h 5 min"]);
        assert_eq!([0, 500].map(Duration::from_secs).map(rough_time), ["under a second", "roughly 8 min"]);
    }

    #[test]
    fn one_table_is_singular() {
        assert_eq!([1, 498].map(tables), ["1 table", "498 tables"]);
    }
}
