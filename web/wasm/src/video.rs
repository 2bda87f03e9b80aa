//! The frames of an MP4, for the browser's encoder.

use puzzlereel::output::render_video_images;
use puzzlereel::{Options, Scene};
use wasm_bindgen::JsError;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// Takes the images of a video.
    #[wasm_bindgen(typescript_type = "{ addImage(planes: Uint8Array): void }")]
    pub type ImageSink;

    /// `planes` is a view that is valid only during the call.
    #[wasm_bindgen(method, js_name = addImage)]
    fn add_image(this: &ImageSink, planes: &[u8]);
}

/// A scene that is to become a video.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Video {
    pub(crate) scene: Scene,
    pub(crate) options: Options,
}

#[wasm_bindgen]
impl Video {
    /// Passes the images from index `start` up to `end` to `sink` as I420. Returns the video's size
    /// and timing as JSON.
    #[wasm_bindgen(js_name = renderImages)]
    pub fn render_images(
        &self,
        start: usize,
        end: usize,
        sink: &ImageSink,
    ) -> Result<String, JsError> {
        let consume = |planes: &[u8]| sink.add_image(planes);
        Ok(serde_json::to_string(&render_video_images(
            &self.scene,
            &self.options,
            start..end,
            consume,
        )?)?)
    }
}
