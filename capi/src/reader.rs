//! Tables that the caller reads, as from an archive or an app's assets.

use std::borrow::Cow;
use std::ffi::{CString, c_char, c_void};
use std::io;
use std::path::Path;

use morris_db::Database;
use morris_db::storage::{Backend, Source};

use crate::MorrisDatabase;
use crate::arguments::{input, null, output};
use crate::status::{MorrisStatus, guard};

/// The caller's own way to read files of tables, whose names are such as `board24/4-3.results`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MorrisReader {
    /// Is handed to both functions.
    pub context: *mut c_void,
    /// Gives the size of a file, or -1 if there is none of this name, or less than that if it cannot tell.
    pub size: Option<unsafe extern "C" fn(context: *mut c_void, name: *const c_char) -> i64>,
    /// Fills `buffer` with the `length` bytes from `offset` on, and gives 0, or anything else if it cannot.
    pub read: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            name: *const c_char,
            offset: u64,
            buffer: *mut u8,
            length: usize,
        ) -> i32,
    >,
}

/// Opens tables that `reader` reads. The structure is copied. On failure `*db` is set to NULL.
///
/// # Safety
///
/// As for `morris_open`. The reader's context stays valid until `morris_close`, and its functions may be called by every
/// thread that uses the database, at the same time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn morris_open_reader(reader: *const MorrisReader, db: *mut *mut MorrisDatabase) -> MorrisStatus {
    guard(|_| {
        // SAFETY: the caller's promise.
        let db = unsafe { output("db", db) }?.write(std::ptr::null_mut());
        // SAFETY: the caller's promise.
        let &MorrisReader { context, size, read } = unsafe { input("reader", reader) }?;
        let callbacks =
            Callbacks { context, size: size.ok_or_else(|| null("size"))?, read: read.ok_or_else(|| null("read"))? };
        *db = Box::into_raw(Box::new(MorrisDatabase(Database::over(callbacks, Database::DEFAULT_CACHE))));
        Ok(())
    })
}

/// A reader that has both its functions.
#[derive(Clone, Copy, Debug)]
struct Callbacks {
    context: *mut c_void,
    size: unsafe extern "C" fn(*mut c_void, *const c_char) -> i64,
    read: unsafe extern "C" fn(*mut c_void, *const c_char, u64, *mut u8, usize) -> i32,
}

// SAFETY: the caller of `morris_open_reader` promises that any thread may use the context.
unsafe impl Send for Callbacks {}
// SAFETY: and that several may at once.
unsafe impl Sync for Callbacks {}

impl Backend for Callbacks {
    fn root(&self) -> &Path {
        Path::new("")
    }

    fn source(&self, name: &str) -> io::Result<Option<Box<dyn Source>>> {
        let name = CString::new(name)?;
        // SAFETY: the caller's promise, and the name ends in a NUL.
        let answer = unsafe { (self.size)(self.context, name.as_ptr()) };
        match u64::try_from(answer) {
            Ok(size) => Ok(Some(Box::new(File { callbacks: *self, name, size }))),
            Err(_) if answer == -1 => Ok(None),
            Err(_) => Err(io::Error::other(format!("the reader's `size` has given {answer}"))),
        }
    }
}

#[derive(Debug)]
struct File {
    callbacks: Callbacks,
    name: CString,
    size: u64,
}

impl Source for File {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, length: usize) -> io::Result<Cow<'_, [u8]>> {
        let (Callbacks { context, read, .. }, mut bytes) = (self.callbacks, vec![0; length]);
        // SAFETY: the caller's promise, and the buffer has `length` bytes.
        match unsafe { read(context, self.name.as_ptr(), offset, bytes.as_mut_ptr(), length) } {
            0 => Ok(bytes.into()),
            answer => Err(io::Error::other(format!("the reader's `read` has given {answer}"))),
        }
    }
}
