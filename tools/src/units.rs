//! Sizes, counts and times as people read and write them.

use std::time::Duration;

/// A size on disk, in decimal units: `2.31 GB`.
pub(crate) fn disk(bytes: u64) -> String {
    scaled(bytes, 1000.0, ["B", "kB", "MB", "GB", "TB"])
}

/// A size in memory, in binary units: `3.10 GiB`.
pub(crate) fn memory(bytes: u64) -> String {
    scaled(bytes, 1024.0, ["B", "KiB", "MiB", "GiB", "TiB"])
}

fn scaled(bytes: u64, step: f64, units: [&str; 5]) -> String {
    let power = (1..5).take_while(|&power| bytes as f64 >= step.powi(power)).count();
    let size = bytes as f64 / step.powi(power as i32);
    let decimals = if power == 0 || size >= 100.0 { 0 } else { 2 - usize::from(size >= 10.0) };
    format!("{size:.decimals$} {}", units[power])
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

/// A time: `0.4 s`, `71.3 s`, `8 min 20 s`.
pub(crate) fn time(time: Duration) -> String {
    match time.as_secs() {
        0..120 => format!("{:.1} s", time.as_secs_f64()),
        seconds => format!("{} min {} s", seconds / 60, seconds % 60),
    }
}

/// Reads `4GiB`, `1.5 GB`, `600M` or a number of bytes. A letter alone is a binary unit.
pub(crate) fn parse_size(text: &str) -> Result<u64, String> {
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    let unit = unit.trim().to_ascii_lowercase();
    let factor = (1..).zip(["k", "m", "g", "t"]).find_map(|(power, letter)| match unit.strip_prefix(letter)? {
        "" | "ib" => Some(1024_f64.powi(power)),
        "b" => Some(1000_f64.powi(power)),
        _ => None,
    });
    let factor = factor.or(["", "b"].contains(&unit.as_str()).then_some(1.0));
    let bytes = number.parse::<f64>().ok().zip(factor).map(|(number, factor)| (number * factor) as u64);
    bytes.ok_or_else(|| "write a size such as 512MiB, 4GiB or 1.5GB".into())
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
    fn one_table_is_singular() {
        assert_eq!([1, 498].map(tables), ["1 table", "498 tables"]);
    }
}
