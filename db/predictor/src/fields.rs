//! Reading a stored model, field by field.

/// Some bytes are not a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MalformedModel(pub(crate) &'static str);

/// The bytes of a model that have not been read yet.
pub(crate) struct Fields<'a>(pub(crate) &'a [u8]);

impl<'a> Fields<'a> {
    pub(crate) fn bytes(&mut self, count: usize) -> Result<&'a [u8], MalformedModel> {
        self.0.split_off(..count).ok_or(MalformedModel("it is too short"))
    }

    pub(crate) fn u8(&mut self) -> Result<u8, MalformedModel> {
        Ok(self.bytes(1)?[0])
    }

    pub(crate) fn u16(&mut self) -> Result<u16, MalformedModel> {
        Ok(u16::from_le_bytes([self.u8()?, self.u8()?]))
    }

    pub(crate) fn i16(&mut self) -> Result<i16, MalformedModel> {
        self.u16().map(u16::cast_signed)
    }

    pub(crate) fn end(self) -> Result<(), MalformedModel> {
        if self.0.is_empty() { Ok(()) } else { Err(MalformedModel("it is too long")) }
    }
}
