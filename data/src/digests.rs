//! The digests of tables that are known to be right.

/// A file for each family, in alphabetical order.
const FAMILIES: &[(&str, &str)] = files! { "digests":
    "board16-noflying",
    "board24",
    "board24-blockeddraw",
    "board24-diagonals",
    "board24-double",
    "board24-double-limit100",
    "board24-early",
    "board24-limit100",
    "board24-limit30",
    "board24-marks",
    "board24-marks-stones6",
    "board24-marks-stones7",
    "board24-marks-stones9",
    "board24-never",
    "board24-noflying",
    "board24-pass",
    "board24-resting",
    "board9-diagonals-noflying",
};

/// The digests of one table's values, in hexadecimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Digests {
    /// That of its results.
    pub results: &'static str,
    /// That of its plies, if it is known.
    pub plies: Option<&'static str>,
    /// That of its distances, if it has any and it is known.
    pub distances: Option<&'static str>,
}

/// The known digests of a table, such as `4-3`, in a family, such as `board24`.
pub fn digests(family: &str, table: &str) -> Option<Digests> {
    let (_, text) = FAMILIES.iter().find(|(name, _)| *name == family)?;
    let mut cells = text.lines().find_map(|line| line.strip_prefix(table)?.strip_prefix('\t'))?.split('\t');
    let results = cells.next()?;
    let plies = cells.next().filter(|&cell| cell != "-");
    Some(Digests { results, plies, distances: cells.next() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_is_embedded_and_every_line_is_found() {
        assert_eq!(FAMILIES.iter().map(|(name, _)| *name).collect::<Vec<&str>>(), crate::names_in("digests"));
        let is_digest = |text: &str| text.len() == 32 && text.bytes().all(|digit| b"0123456789abcdef".contains(&digit));
        for (family, text) in FAMILIES {
            assert!(!text.is_empty(), "{family}");
            for line in text.lines() {
                let (table, _) = line.split_once('\t').unwrap();
                let Digests { results, plies, distances } = digests(family, table).unwrap();
                let cells: Vec<&str> = [table, results, plies.unwrap_or("-")].into_iter().chain(distances).collect();
                assert_eq!(line, cells.join("\t"), "{family}: a table twice");
                assert!([Some(results), plies, distances].into_iter().flatten().all(is_digest), "{family}: {line}");
            }
        }
        assert_eq!([digests("board16-noflying", "3"), digests("board", "3-3")], [None, None]);
    }
}
