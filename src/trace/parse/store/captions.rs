//! Chooses each board's caption: the text above it, or below it if every board has text there.

use crate::trace::parse::diagnostics::{Diagnostics, Role};
use crate::trace::parse::segment::{Block, TextLine, TextRun};
use crate::trace::parse::text::format_caption;

/// One choice of caption for every board.
#[derive(Default)]
struct CaptionTrack {
    /// Each caption, with the index of the first board that has it.
    changes: Vec<(usize, String)>,
    /// The lines of the captions, if roles are recorded.
    line_numbers: Vec<usize>,
    byte_count: usize,
}

impl CaptionTrack {
    fn push_caption(
        &mut self,
        index: usize,
        line: Option<&TextLine>,
        side_text: &str,
        diagnostics: &Diagnostics,
    ) {
        let text = line.map_or("", |line| &line.text);
        let caption = if side_text.is_empty() {
            format_caption(text)
        } else {
            format_caption(&format!("{text} {side_text}"))
        };
        self.line_numbers
            .extend(line.filter(|_| diagnostics.records_roles()).map(|it| it.line_number));
        if self.changes.last().map_or("", |(_, last)| last) != caption {
            self.byte_count += caption.len();
            self.changes.push((index, caption));
        }
    }
}

#[derive(Default)]
pub(super) struct Captions {
    above: CaptionTrack,
    /// Present while the first board has no text above it, and every board has text below.
    below: Option<CaptionTrack>,
    previous_side_text: String,
    board_count: usize,
}

impl Captions {
    pub fn push_board(&mut self, block: &Block, diagnostics: &Diagnostics) {
        if self.board_count == 0 {
            self.below = block.text_before.get_last().is_none().then(CaptionTrack::default);
        } else {
            self.push_text_below(&block.text_before, diagnostics);
        }
        self.above.push_caption(
            self.board_count,
            block.text_before.get_last(),
            &block.side_text,
            diagnostics,
        );
        self.previous_side_text.clone_from(&block.side_text);
        self.board_count += 1;
    }

    fn push_text_below(&mut self, text: &TextRun, diagnostics: &Diagnostics) {
        self.below.take_if(|_| text.get_first().is_none());
        if let Some(below) = &mut self.below {
            below.push_caption(
                self.board_count - 1,
                text.get_first(),
                &self.previous_side_text,
                diagnostics,
            );
        }
    }

    pub fn count_bytes(&self) -> usize {
        self.above.byte_count
    }

    /// Each caption, with the index of the first board that has it.
    pub fn finish(
        mut self,
        text_after: &TextRun,
        diagnostics: &mut Diagnostics,
    ) -> Vec<(usize, String)> {
        self.push_text_below(text_after, diagnostics);
        let track = self.below.unwrap_or(self.above);
        track.line_numbers.iter().for_each(|&number| diagnostics.set_role(number, Role::Caption));
        track.changes
    }
}
