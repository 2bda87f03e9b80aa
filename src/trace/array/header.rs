//! The header of a `.npy` array: a version, a length, and a Python dict.

use std::io::Read;

use crate::trace::parse::literal::iter_literals;

pub(in crate::trace) const MAGIC: &[u8] = b"\x93NUMPY";
/// numpy refuses longer ones too.
const MAX_HEADER_BYTES: usize = 10_000;

pub(super) struct Header {
    /// Such as `<f8`: the byte order, the kind, and the number of bytes.
    pub element_type: String,
    pub is_fortran_order: bool,
    pub shape: Vec<usize>,
}

/// `None` if `reader` does not start with a valid header.
pub(super) fn read_header(reader: &mut impl Read) -> Option<Header> {
    let mut read_bytes = |count: usize| {
        let mut bytes = vec![0; count];
        reader.read_exact(&mut bytes).ok().map(|()| bytes)
    };
    let length_bytes = match read_bytes(MAGIC.len() + 2)?.strip_prefix(MAGIC)? {
        [1, 0] => read_bytes(2)?,
        [2 | 3, 0] => read_bytes(4)?,
        _ => return None,
    };
    let length = length_bytes.iter().rfold(0, |length, &byte| length << 8 | usize::from(byte));
    let text =
        String::from_utf8(read_bytes(Some(length).filter(|&it| it <= MAX_HEADER_BYTES)?)?).ok()?;
    let dict = iter_literals(&text).next()?;
    let sides = iter_literals(dict.find_value("shape")?).next()?.iter_items();
    // Python 2 wrote long integers with an L.
    let sides =
        sides.filter(|side| !side.is_empty()).map(|side| side.trim_end_matches('L').parse().ok());
    Some(Header {
        element_type: dict.find_value("descr")?.trim_matches(['\'', '"']).into(),
        is_fortran_order: dict.find_value("fortran_order")? == "True",
        shape: sides.collect::<Option<_>>()?,
    })
}
