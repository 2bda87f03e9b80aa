//! ProRes 4444, which video editors take with alpha.
//!
//! ffmpeg before 7 departs from the specification (SMPTE RDD 36) in three ways, and the hardware
//! decoder of Apple Silicon then loses the alpha (ffmpeg ticket 10255). Two are in each frame's header,
//! and are repaired in the file. The third is avoided in the frames.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use ffmpeg_sidecar::command::FfmpegCommand;

use super::Codec;
use super::planes::Sampling;
use crate::encode::frames::FrameRenderer;

pub(super) const CODEC: Codec = Codec {
    name: "ProRes",
    encoders: &["prores_ks"],
    sampling: Sampling::Whole,
    add_settings,
    prepare_frame: equalize_slice_ends,
    repair_file: repair_frame_headers,
};

const MACROBLOCK_SIDE: usize = 16;
const MAX_MACROBLOCKS_PER_SLICE: usize = 8;
/// Offsets from the start of a frame, which has its size and `icpf` before the header.
const VERSION_OFFSET: usize = 11;
const ALPHA_TYPE_OFFSET: usize = 25;

/// A fixed quantizer saves the search for one, which is most of the encoder's time. Some editors
/// require Apple's vendor identifier.
fn add_settings(command: &mut FfmpegCommand, _: &FrameRenderer, _: &str, _: u32) {
    command.args("-profile:v 4444 -qscale:v 4 -vendor apl0".split(' '));
}

/// Old versions omit the last run length of a slice's alpha if that run has one sample. So the last
/// two samples of each slice, which is up to 128x16 pixels, get their mean.
fn equalize_slice_ends(planes: &mut [u8], size: [u32; 2]) {
    let [width, height] = size.map(|side| side as usize);
    let samples = planes.as_chunks_mut::<2>().0;
    let Some(alpha) = samples.get_mut(3 * width * height..4 * width * height) else { return };
    let (macroblock_count, mut slice_end) = (width.div_ceil(MACROBLOCK_SIDE), 0);
    while slice_end < macroblock_count {
        slice_end += MAX_MACROBLOCKS_PER_SLICE.min(1 << (macroblock_count - slice_end).ilog2());
        let x = slice_end * MACROBLOCK_SIDE;
        // A slice is padded by repeating the last column and the last row.
        for rows in alpha.chunks_mut(width * MACROBLOCK_SIDE).filter(|_| x <= width) {
            let end = rows.len() - width + x;
            let pair = &mut rows[end - 2..end];
            pair.fill(
                u16::from_le_bytes(pair[0]).midpoint(u16::from_le_bytes(pair[1])).to_le_bytes(),
            );
        }
    }
}

/// Sets bitstream version 1, which 4:4:4 and alpha require, and clears the reserved bits beside the
/// alpha type. The `mdat` atom holds nothing but the frames.
fn repair_frame_headers(path: &Path) -> io::Result<()> {
    let mut file = File::options().read(true).write(true).open(path)?;
    let (mut offset, mut end) = (0, file.metadata()?.len());
    while offset < end {
        let mut header = [0; ALPHA_TYPE_OFFSET + 1];
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(&mut header)?;
        let parse_size =
            |bytes: &[u8]| bytes.iter().fold(0, |size, &byte| size << 8 | u64::from(byte));
        // An atom of over 4 GB has the size 1, and its real size after the type.
        let (size, header_size) = match parse_size(&header[..4]) {
            1 => (parse_size(&header[8..16]), 16),
            size => (size, 8),
        };
        if size < header_size {
            return Err(io::Error::other("ffmpeg wrote a malformed MOV file"));
        }
        if &header[4..8] == b"mdat" {
            (offset, end) = (offset + header_size, offset + size);
            continue;
        }
        if &header[4..8] == b"icpf" {
            header[VERSION_OFFSET] = 1;
            header[ALPHA_TYPE_OFFSET] &= 0x0f;
            file.seek(SeekFrom::Start(offset))?;
            file.write_all(&header)?;
        }
        offset += size;
    }
    Ok(())
}
