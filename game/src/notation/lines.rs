//! From bytes to lines of text, whatever their ends, and up to a limit on their length.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;

use super::error::Error;
use super::limits::LONGEST_LINE;

const BUFFER: usize = 128 << 10;
/// A text in memory is mostly a line or two, and costs no system call to read in parts.
const TEXT_BUFFER: usize = 1 << 10;

/// A file as UTF-8. It may be UTF-16, if a byte-order mark says so.
pub type Decoded<R> = DecodeReaderBytes<R, Vec<u8>>;

/// One line of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Its number, from 1.
    pub number: usize,
    /// Its text without the line end, unless it is [too long](LONGEST_LINE) or holds a zero byte.
    pub text: Result<String, Error>,
}

/// The lines of a stream, in bounded memory.
///
/// Lines end in LF, CRLF or CR. Bytes that are not UTF-8 become U+FFFD. Nothing is waited for beyond the end of the line
/// that is asked for, so a dialogue works.
#[derive(Debug)]
pub struct Lines<R> {
    input: BufReader<R>,
    /// The number of the last line.
    number: usize,
    /// Whether the last line ended in CR, so that an LF now belongs to it.
    after_cr: bool,
    stop: Stop,
}

/// Where reading has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stop {
    LineEnd,
    WithinLongLine,
    EndOfInput,
}

impl<'a> Lines<&'a [u8]> {
    pub(super) fn of_text(text: &'a str) -> Self {
        Self::buffered(TEXT_BUFFER, text.as_bytes())
    }
}

impl<R: Read> Lines<Decoded<R>> {
    /// Reads a file, which needs no buffer of its own.
    pub fn of_file(file: R) -> Self {
        Self::new(DecodeReaderBytes::new(file))
    }
}

impl<R: Read> Lines<R> {
    /// Reads UTF-8 from `input`, which needs no buffer of its own.
    pub fn new(input: R) -> Self {
        Self::buffered(BUFFER, input)
    }

    fn buffered(capacity: usize, input: R) -> Self {
        Self { input: BufReader::with_capacity(capacity, input), number: 0, after_cr: false, stop: Stop::LineEnd }
    }

    /// Whether more text has arrived already. If not, the writer may be waiting for an answer.
    pub(super) fn has_more_at_hand(&self) -> bool {
        !self.input.buffer().trim_ascii_start().is_empty()
    }

    fn read_line(&mut self) -> io::Result<Option<Line>> {
        while self.stop == Stop::WithinLongLine {
            self.stop = self.read_on(&mut Vec::new())?;
        }
        let mut bytes = Vec::new();
        if self.stop == Stop::LineEnd {
            self.stop = self.read_on(&mut bytes)?;
        }
        if self.stop == Stop::EndOfInput && bytes.is_empty() {
            return Ok(None);
        }
        // Endless zeros are no text, and the end of their line is not worth waiting for.
        if bytes.len() > LONGEST_LINE && bytes.iter().all(|&byte| byte == 0) {
            self.stop = Stop::EndOfInput;
        }
        self.number += 1;
        let text = text_of(&bytes).map_err(|reason| Error::new(self.number, reason));
        Ok(Some(Line { number: self.number, text }))
    }

    /// Adds to `bytes` up to the end of the line, or until they are too many.
    fn read_on(&mut self, bytes: &mut Vec<u8>) -> io::Result<Stop> {
        while bytes.len() <= LONGEST_LINE {
            let buffer = match self.input.fill_buf() {
                Ok([]) => return Ok(Stop::EndOfInput),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                filled => filled?,
            };
            if std::mem::take(&mut self.after_cr) && buffer[0] == b'\n' {
                self.input.consume(1);
            } else if let Some(end) = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r')) {
                bytes.extend_from_slice(&buffer[..end]);
                self.after_cr = buffer[end] == b'\r';
                self.input.consume(end + 1);
                return Ok(Stop::LineEnd);
            } else {
                let length = buffer.len();
                bytes.extend_from_slice(buffer);
                self.input.consume(length);
            }
        }
        Ok(Stop::WithinLongLine)
    }
}

fn text_of(line: &[u8]) -> Result<String, String> {
    if line.len() > LONGEST_LINE {
        return Err(format!("the line is too long: the limit is {LONGEST_LINE} bytes"));
    }
    if line.contains(&0) {
        return Err("the line has zero bytes, as UTF-16 without a byte-order mark does: save the text as UTF-8".into());
    }
    Ok(String::from_utf8_lossy(line).trim_start_matches('\u{feff}').into())
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<io::Result<Line>> {
        self.read_line().inspect_err(|_| self.stop = Stop::EndOfInput).transpose()
    }
}
