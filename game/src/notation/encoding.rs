//! The encodings that a file may have: UTF-8, UTF-16 and Windows-1252. `encoding_rs` does the decoding.

use std::fmt;
use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// A line as text. Windows-1252 has no byte-order mark, and shows only in that it is not UTF-8.
pub(super) fn decode(line: &[u8]) -> String {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    str::from_utf8(line).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0.into(), str::to_owned)
}

/// A stream with UTF-16 turned into UTF-8, so that a line end is one byte. It never waits for a second read.
pub(super) struct Narrowed<R> {
    input: R,
    /// `None` before the first read, and `Some(None)` if the stream is not UTF-16.
    decoder: Option<Option<Decoder>>,
}

impl<R> Narrowed<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input, decoder: None }
    }

    pub(super) fn of_utf8(input: R) -> Self {
        Self { input, decoder: Some(None) }
    }
}

impl<R: Read> Read for Narrowed<R> {
    /// `buffer` must have room for a few characters.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // Two bytes of UTF-16 become at most three of UTF-8, so half a buffer of them fits.
        let half = buffer.len() / 2;
        loop {
            let read = self.input.read(&mut buffer[..half])?;
            let decoder = self.decoder.get_or_insert_with(|| utf16(&buffer[..read]).map(Encoding::new_decoder));
            let Some(decoder) = decoder else { return Ok(read) };
            let wide = buffer[..read].to_vec();
            let (_, _, written, _) = decoder.decode_to_utf8(&wide, buffer, false);
            if written > 0 || read == 0 {
                return Ok(written);
            }
        }
    }
}

impl<R> fmt::Debug for Narrowed<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Narrowed").finish_non_exhaustive()
    }
}

/// The kind of UTF-16 that a stream begins as: by its byte-order mark, or else by the zero half of ASCII characters.
fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    let pairs = start.as_chunks::<2>().0;
    let is_mostly = |is_ascii: fn(&&[u8; 2]) -> bool| 2 * pairs.iter().filter(is_ascii).count() > pairs.len();
    if start.starts_with(&[0xff, 0xfe]) || is_mostly(|pair| matches!(pair, [1..=255, 0])) {
        Some(UTF_16LE)
    } else if start.starts_with(&[0xfe, 0xff]) || is_mostly(|pair| matches!(pair, [0, 1..=255])) {
        Some(UTF_16BE)
    } else {
        None
    }
}
