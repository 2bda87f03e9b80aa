//! VP9, whose alpha Chromium and Firefox play, but not Safari.

use ffmpeg_sidecar::command::FfmpegCommand;

use super::Codec;
use super::planes::Sampling;
use crate::encode::frames::FrameRenderer;

pub(super) const CODEC: Codec = Codec {
    name: "VP9",
    encoders: &["libvpx-vp9"],
    sampling: Sampling::Quartered,
    add_settings,
    prepare_frame: |_, _| {},
    repair_file: |_| Ok(()),
};

/// The real-time mode is five times as fast as the next best, for a file a quarter larger. Without
/// frames of lag there are no hidden reference frames, which alpha cannot have.
fn add_settings(command: &mut FfmpegCommand, _: &FrameRenderer, _: &str, quantizer_offset: u32) {
    // Its scale runs to 63, where H.264's runs to 51 and halves the size in 6.
    command.crf((28 + 2 * quantizer_offset).min(63));
    command.args(
        "-b:v 0 -deadline realtime -cpu-used 7 -row-mt 1 -lag-in-frames 0 -tune-content screen"
            .split(' '),
    );
}
