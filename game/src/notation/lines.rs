//! The lines of a stream, whatever their ends, and up to a limit on their length.

use std::io::{self, BufRead, BufReader, Read};

use super::encoding::{Narrowed, decode};
use super::error::Error;
use super::limits::LONGEST_LINE;

const BUFFER: usize = 128 << 10;
/// A text in memory is mostly a line or two, and costs no system call to read in parts.
const TEXT_BUFFER: usize = 1 << 10;

/// One line of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Its number, from 1.
    pub number: usize,
    /// Its text without the line end, unless it is [too long](LONGEST_LINE).
    pub text: Result<String, Error>,
}

/// The lines of a stream of bytes, in bounded memory.
///
/// The stream may be UTF-8 or UTF-16, with or without a byte-order mark; a line that is not UTF-8 is read as Latin-1.
/// Lines end in LF, CRLF or CR. Nothing is read beyond the end of the line that is asked for, so a dialogue works.
#[derive(Debug)]
pub struct Lines<R> {
    input: BufReader<Narrowed<R>>,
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
        Self::buffered(TEXT_BUFFER, Narrowed::of_utf8(text.as_bytes()))
    }
}

impl<R: Read> Lines<R> {
    /// Reads from `input`, which needs no buffer of its own.
    pub fn new(input: R) -> Self {
        Self::buffered(BUFFER, Narrowed::new(input))
    }

    fn buffered(capacity: usize, input: Narrowed<R>) -> Self {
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
        self.number += 1;
        if bytes.len() <= LONGEST_LINE {
            return Ok(Some(Line { number: self.number, text: Ok(decode(&bytes)) }));
        }
        // Endless zeros are no text, and the end of their line is not worth waiting for.
        if bytes.iter().all(|&byte| byte == 0) {
            self.stop = Stop::EndOfInput;
        }
        let error = Error::new(self.number, format!("the line is too long: the limit is {LONGEST_LINE} bytes"));
        Ok(Some(Line { number: self.number, text: Err(error) }))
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

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<io::Result<Line>> {
        self.read_line().inspect_err(|_| self.stop = Stop::EndOfInput).transpose()
    }
}
