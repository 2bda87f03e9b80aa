//! H.264, which plays everywhere.

use ffmpeg_sidecar::command::FfmpegCommand;

use super::Codec;
use super::planes::Sampling;
use crate::encode::frames::FrameRenderer;
use crate::stage::Change;

pub(super) const CODEC: Codec = Codec {
    name: "H.264",
    // Those that need no special hardware set-up.
    encoders: &["libx264", "libopenh264", "h264_videotoolbox", "h264_mf"],
    sampling: Sampling::Quartered,
    add_settings,
    prepare_frame: |_, _| {},
    repair_file: |_| Ok(()),
};

fn add_settings(
    command: &mut FfmpegCommand,
    renderer: &FrameRenderer,
    encoder: &str,
    quantizer_offset: u32,
) {
    if encoder == "libx264" {
        command.args([
            "-preset",
            "veryfast",
            "-x264-params",
            &format_x264_parameters(renderer, quantizer_offset),
        ]);
        return;
    }
    let [width, height] = renderer.stage.size.map(f64::from);
    let bit_rate =
        0.08 * width * height * renderer.timeline.fps / (f64::from(quantizer_offset) / 6.0).exp2();
    command.args(["-b:v", &format!("{:.0}", bit_rate.max(20_000.0))]);
    if encoder == "h264_videotoolbox" {
        // Without this it fails where there is no hardware encoder, as in a virtual machine.
        command.args(["-allow_sw", "1"]);
    }
}

/// Most of each frame is unchanged. Pieces move by whole pixels, so the search for motion is wide
/// and skips the costly half-pixel planes. Flat colours show no blocks to smooth. AVI can't carry
/// reordered frames.
fn format_x264_parameters(renderer: &FrameRenderer, quantizer_offset: u32) -> String {
    const ALWAYS: &str = "scenecut=0:bframes=0:sync-lookahead=0:weightp=0:psy=0:no-deblock=1:ipratio=3:me=umh:merange=40:subme=0:chroma-qp-offset=-2";
    /// What a moving camera shows is gone at once, so the quantiser rises by 1 for each such share
    /// of the film, up to the second figure.
    const RESTLESS: (f64, u32) = (0.05, 2);
    let (steps, last) = (&renderer.timeline.steps, renderer.timeline.steps.len() - 1);
    let moving = steps.iter().filter(|&&step| renderer.stage.is_camera_moving(step)).count();
    let restless =
        ((moving as f64 / renderer.timeline.frames() as f64 / RESTLESS.0) as u32).min(RESTLESS.1);
    // A frame at a fine quantiser mends what the frames before left rough, and the mending stays.
    // That suits detail that builds up, and any last picture.
    let (quantiser, fine, mend_every, own) = match renderer.stage.change() {
        Change::DetailBuilds => (28, 18, (last / 100).max(30), "ref=1:trellis=1:dct-decimate=0"),
        Change::PiecesTurn => (27, 20, usize::MAX, "ref=3:trellis=1:partitions=all"),
        Change::PiecesSlide => (23, 18, usize::MAX, "ref=1"),
    };
    let zones: Vec<String> = (1..last + 1)
        .rev()
        .step_by(mend_every)
        .rev()
        .map(|frame| format!("{frame},{frame},q={}", fine + quantizer_offset))
        .collect();
    let zones =
        if zones.is_empty() { String::new() } else { format!(":zones={}", zones.join("/")) };
    // A thread starts on a frame once the one before is so many rows ahead. Pieces rarely move
    // further, and x264's own choice leaves a core idle.
    let lag = renderer.stage.size[1] / 16;
    format!(
        "{ALWAYS}:{own}:mvrange-thread={lag}:qp={}{zones}",
        quantiser + restless + quantizer_offset
    )
}
