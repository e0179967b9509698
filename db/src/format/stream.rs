//! The compression of a stream of bytes, whose size the reader knows.
//!
//! A stream that repeats one byte is stored as that byte. Any other is a Zstandard frame, or itself if that is no
//! longer.

/// The `size` bytes of a stored stream.
pub(super) fn inflate(stored: &[u8], size: usize) -> Result<Vec<u8>, &'static str> {
    match stored {
        _ if stored.len() == size => Ok(stored.to_vec()),
        &[byte] if size > 0 => Ok(vec![byte; size]),
        frame => decompress(frame, size).ok_or("a stream does not decode to its size"),
    }
}

#[cfg(feature = "zstd")]
fn decompress(frame: &[u8], size: usize) -> Option<Vec<u8>> {
    thread_local! {
        static DECODER: std::cell::RefCell<zstd::zstd_safe::DCtx<'static>> = Default::default();
    }
    let mut bytes = Vec::with_capacity(size);
    let decoded = DECODER.with_borrow_mut(|decoder| decoder.decompress(&mut bytes, frame)).ok()?;
    (decoded == size).then_some(bytes)
}

#[cfg(not(feature = "zstd"))]
use decompress_in_rust as decompress;

#[cfg(any(test, not(feature = "zstd")))]
fn decompress_in_rust(frame: &[u8], size: usize) -> Option<Vec<u8>> {
    let mut bytes = vec![0; size];
    let decoded = ruzstd::decoding::FrameDecoder::new().decode_all(frame, &mut bytes).ok()?;
    (decoded == size).then_some(bytes)
}

#[cfg(feature = "write")]
pub(super) use deflating::deflate;

#[cfg(feature = "write")]
mod deflating {
    use std::cell::RefCell;

    use zstd::zstd_safe::{CCtx, CParameter, ParamSwitch, compress_bound};

    thread_local! {
        static ENCODERS: RefCell<[CCtx<'static>; 2]> = RefCell::new([false, true].map(encoder));
    }

    /// A compressor that looks for repeats, or one that all but skips that and only gives common bytes short codes.
    fn encoder(repeats: bool) -> CCtx<'static> {
        let (hash_bits, stride) = if repeats { (11, 0) } else { (6, 1 << 16) };
        let mut encoder = CCtx::create();
        for parameter in [
            CParameter::CompressionLevel(1),
            CParameter::MinMatch(7),
            CParameter::HashLog(hash_bits),
            CParameter::TargetLength(stride),
            CParameter::LiteralCompressionMode(ParamSwitch::Enable),
        ] {
            encoder.set_parameter(parameter).expect("the parameters are within Zstandard's bounds");
        }
        encoder
    }

    /// A stream as it is stored.
    pub(crate) fn deflate(stream: &[u8]) -> Vec<u8> {
        if stream.len() < 2 || stream[1..] == stream[..stream.len() - 1] {
            return stream[..stream.len().min(1)].to_vec();
        }
        // Repeats pay only where a good part of the stream is runs. Elsewhere they cost both time and space.
        let words = stream.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
        let in_runs = 8 * words.filter(|&word| word == word.rotate_left(8)).count();
        let repeats = in_runs * 5 > stream.len() * 2;
        let mut frame = Vec::with_capacity(compress_bound(stream.len()));
        match ENCODERS.with_borrow_mut(|encoders| encoders[usize::from(repeats)].compress2(&mut frame, stream)) {
            Ok(size) if size < stream.len() => frame,
            _ => stream.to_vec(),
        }
    }
}

#[cfg(all(test, feature = "write"))]
mod tests {
    use super::*;

    #[test]
    fn the_decoder_in_rust_agrees_with_the_library() {
        let mut rng = fastrand::Rng::with_seed(6);
        for odds in [1, 3, 30, 300] {
            let stream: Vec<u8> = (0..9000).map(|_| if rng.u32(..odds) == 0 { rng.u8(..20) } else { 7 }).collect();
            let frame = deflate(&stream);
            assert_eq!(decompress(&frame, stream.len()).as_ref(), Some(&stream));
            for size in [stream.len() - 1, stream.len(), stream.len() + 1] {
                assert_eq!(decompress_in_rust(&frame, size), decompress(&frame, size));
            }
            assert_eq!(decompress_in_rust(&frame[..frame.len() - 1], stream.len()), None);
        }
    }
}
