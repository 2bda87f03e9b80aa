//! Reads numpy's `.npy` format: one array of frames, or arrays one after another.

mod header;

use std::io::{BufRead, BufReader, Read};

use hashbrown::HashMap;

pub(super) use self::header::MAGIC;
use self::header::read_header;
use super::Trace;
use super::parse::limits::{MAX_BOARD_COUNT, MAX_STORED_BYTES, MAX_VALUE_COUNT};
use super::parse::{BoardShape, Label};
use crate::error::{Result, ensure, invalid, quoted};
use crate::scene::History;

/// Whole numbers are labels, as in text, while they have at most this many different values.
const MAX_LABEL_COUNT: usize = 4096;

/// Converts the little-endian bytes of some elements, and appends them.
type ElementDecoder = fn(&[u8], &mut Vec<f64>);

/// Widens an IEEE half-precision float. Its bits, moved into an `f32`, are too small by 2^112.
fn convert_half(bits: u16) -> f64 {
    const MAX_EXPONENT: u32 = 0x7c00;
    let (sign, rest) = (u32::from(bits & 0x8000) << 16, u32::from(bits & 0x7fff));
    let infinite_exponent = if rest >= MAX_EXPONENT { f32::INFINITY.to_bits() } else { 0 };
    f64::from(f32::from_bits(sign | infinite_exponent | rest << 13)) * 2_f64.powi(112)
}

/// `kind` and `byte_count` are as in numpy's `f8`.
fn find_decoder(kind: &str, byte_count: usize) -> Option<ElementDecoder> {
    macro_rules! decoder {
        ($type:ty) => {
            |bytes, values| {
                values
                    .extend(bytes.as_chunks().0.iter().map(|&it| <$type>::from_le_bytes(it) as f64))
            }
        };
    }
    Some(match (kind, byte_count) {
        ("b" | "u", 1) => decoder!(u8),
        ("u", 2) => decoder!(u16),
        ("u", 4) => decoder!(u32),
        ("u", 8) => decoder!(u64),
        ("i", 1) => decoder!(i8),
        ("i", 2) => decoder!(i16),
        ("i", 4) => decoder!(i32),
        ("i", 8) => decoder!(i64),
        ("f", 2) => |bytes, values| {
            values
                .extend(bytes.as_chunks().0.iter().map(|&it| convert_half(u16::from_le_bytes(it))))
        },
        ("f", 4) => decoder!(f32),
        ("f", 8) => decoder!(f64),
        _ => return None,
    })
}

/// Reads arrays until the input ends, without the first `skip_count` frames.
pub(super) fn read_arrays(reader: impl Read, skip_count: usize) -> Result<Trace> {
    let (mut reader, mut builder) = (
        BufReader::with_capacity(1 << 16, reader),
        FrameStore { skip_count, ..FrameStore::default() },
    );
    while !reader.fill_buf().map_err(|error| invalid!("cannot read the input: {error}"))?.is_empty()
    {
        read_array(&mut reader, &mut builder)?;
    }
    let history = builder
        .history
        .ok_or_else(|| invalid!("the array has no frames, or --skip leaves none"))?;
    Ok(Trace { values: builder.values, ..Trace::new(history, builder.labels) })
}

fn read_array(reader: &mut impl Read, store: &mut FrameStore) -> Result<()> {
    let header = read_header(reader)
        .ok_or_else(|| invalid!("this is no valid .npy array; save it again with numpy.save"))?;
    let (kind, byte_count) =
        header.element_type.get(1..).and_then(|it| it.split_at_checked(1)).unwrap_or_default();
    let element_bytes = byte_count.parse().unwrap_or(0);
    let decode = find_decoder(kind, element_bytes).ok_or_else(|| {
        invalid!(
            "the array's type {} is not numeric or boolean; convert it with .astype(float)",
            quoted(&header.element_type)
        )
    })?;
    let sides = &header.shape;
    let [frame_count, rows, columns] = match sides[..] {
        [columns] => [1, 1, columns],
        [rows, columns] => [1, rows, columns],
        [frame_count, rows, columns] => [frame_count, rows, columns],
        _ => {
            return Err(invalid!(
                "the array has {} dimensions; pass frames x rows x columns",
                sides.len()
            ));
        }
    };
    let shape = BoardShape { rows, columns };
    shape.check_limits()?;
    ensure!(
        frame_count <= MAX_BOARD_COUNT,
        "the array has more frames than the limit of {MAX_BOARD_COUNT}; save only every Nth"
    );

    // In Fortran order the frames are interleaved, so all are read at once.
    let is_interleaved = header.is_fortran_order;
    let cell_count = shape.count_cells();
    let frames_per_read = if is_interleaved { frame_count } else { 1 };
    let read_bytes = (frames_per_read as u64) * (cell_count * element_bytes) as u64;
    ensure!(
        read_bytes <= MAX_STORED_BYTES as u64,
        "the array is too large for Fortran order; save np.ascontiguousarray(frames)"
    );
    let (mut bytes, mut values) = (Vec::new(), Vec::new());
    for frame in 0..frame_count {
        if frame == 0 || !is_interleaved {
            bytes.clear();
            let count = reader.take(read_bytes).read_to_end(&mut bytes);
            ensure!(
                count.is_ok_and(|it| it as u64 == read_bytes),
                "the array is cut off in frame {}; save it again",
                frame + 1
            );
            if header.element_type.starts_with('>') {
                bytes.chunks_mut(element_bytes).for_each(<[u8]>::reverse);
            }
        }
        values.clear();
        if is_interleaved {
            let indices = (0..cell_count)
                .map(|cell| frame + frame_count * (cell / columns + rows * (cell % columns)));
            indices.for_each(|index| {
                decode(&bytes[index * element_bytes..][..element_bytes], &mut values)
            });
        } else {
            decode(&bytes, &mut values);
        }
        store.push_frame(&values, shape)?;
    }
    Ok(())
}

/// Stores frames as labels while they are few whole numbers, and as values from then on.
#[derive(Default)]
struct FrameStore {
    skip_count: usize,
    history: Option<History>,
    labels: Vec<Label>,
    label_indices: HashMap<i64, u16>,
    values: Vec<Box<[f32]>>,
}

impl FrameStore {
    fn push_frame(&mut self, frame: &[f64], shape: BoardShape) -> Result<()> {
        if let Some(count) = self.skip_count.checked_sub(1) {
            self.skip_count = count;
            return Ok(());
        }
        let frame_count =
            self.values.len().max(self.history.as_ref().map_or(0, History::board_count));
        ensure!(
            frame_count < MAX_BOARD_COUNT,
            "the input has more frames than the limit of {MAX_BOARD_COUNT}; save only every Nth"
        );
        if let Some([columns, rows]) = self.history.as_ref().map(History::size) {
            let expected = BoardShape { rows, columns };
            ensure!(
                shape == expected,
                "frame {} is {shape}, but the others are {expected}; pad them with np.pad",
                frame_count + 1
            );
        }
        match (
            self.values.is_empty().then(|| self.convert_to_labels(frame)).flatten(),
            &mut self.history,
        ) {
            (Some(cells), Some(history)) => {
                history.push(&cells)?;
                ensure!(
                    history.change_bytes() <= MAX_STORED_BYTES,
                    "the changes between frames pass the limit of {} MB; save only every Nth",
                    MAX_STORED_BYTES / 1_000_000
                );
            }
            (Some(cells), history) => *history = Some(History::new(shape.columns, cells)?),
            (None, history) => {
                ensure!(
                    (frame_count + 1).saturating_mul(frame.len()) <= MAX_VALUE_COUNT,
                    "the input has more values than the limit of {MAX_VALUE_COUNT}; save only every Nth frame"
                );
                match history {
                    Some(history) if self.values.is_empty() => {
                        self.values = Trace::expand_values(history, &self.labels)
                    }
                    Some(_) => {}
                    None => *history = Some(History::new(shape.columns, vec![0; frame.len()])?),
                }
                self.values.push(frame.iter().map(|&value| value as f32).collect());
            }
        }
        Ok(())
    }

    fn convert_to_labels(&mut self, frame: &[f64]) -> Option<Vec<u16>> {
        let mut previous = (f64::NAN, 0);
        let convert_value = |&value: &f64| {
            if value != previous.0 {
                let whole = Some(value as i64)
                    .filter(|&it| it as f64 == value && self.labels.len() < MAX_LABEL_COUNT)?;
                let index = self.label_indices.entry(whole).or_insert_with(|| {
                    self.labels.push(Label::from_text(&whole.to_string()));
                    self.labels.len() as u16 - 1
                });
                previous = (value, *index);
            }
            Some(previous.1)
        };
        frame.iter().map(convert_value).collect()
    }
}
