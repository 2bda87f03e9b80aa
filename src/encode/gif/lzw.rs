//! GIF's LZW, for frames that are mostly unchanged.
//!
//! A general encoder looks at every pixel, and a counter at the top with a bar at the bottom makes
//! that the whole picture. This one crosses a run of unchanged pixels a code at a time. It also
//! uses a freedom that a general encoder can't know of: an unchanged pixel may be sent as `KEEP`
//! or in its colour, whichever makes the longer match.

use std::hint::select_unpredictable;

use super::palette::{BACKGROUND, KEEP};

const CODE_BITS: u32 = 12;
const CODES: u16 = 1 << CODE_BITS;
/// A full table is judged after this many codes, and cleared only if it has stopped paying.
const TRIAL_CODES: usize = 256;

pub(super) struct Lzw {
    index_bits: u8,
    /// The code for a string and one more index, at `index * CODES + string`; 0 if there is none.
    longer: Vec<u16>,
    /// The entries of `longer` that are in use.
    entries: Vec<u32>,
    /// The codes for one `KEEP`, two, and so on.
    keeps: Vec<u16>,
    /// The string matched so far. Before the first it is the clear code, which nothing extends.
    string: u16,
    /// Its length if it is all `KEEP`, or else 0.
    kept: usize,
    width: u32,
    /// Codes sent and pixels given one by one, since the table was cleared or last judged.
    tally: [usize; 2],
    /// The tally of building the table.
    building: [usize; 2],
    pending: u64,
    pending_bits: u32,
    bytes: Vec<u8>,
}

impl Lzw {
    pub fn new(index_bits: u8) -> Self {
        Self {
            index_bits,
            longer: crate::render::raster::touched(usize::from(CODES) << index_bits, 0),
            entries: Vec::new(),
            keeps: Vec::new(),
            string: 1 << index_bits,
            kept: 0,
            width: 0,
            tally: [0; 2],
            building: [0; 2],
            pending: 0,
            pending_bits: 0,
            bytes: Vec::new(),
        }
    }

    pub fn begin(&mut self) {
        self.bytes.push(self.index_bits);
        self.width = u32::from(self.index_bits) + 1;
        self.clear();
    }

    /// The code size and the codes, as `gif::Encoder::write_lzw_pre_encoded_frame` takes them.
    pub fn end(&mut self) -> Vec<u8> {
        let string = std::mem::replace(&mut self.string, 1 << self.index_bits);
        self.send_string(string);
        self.send(self.clear_code() + 1);
        self.bytes.extend(&self.pending.to_le_bytes()[..self.pending_bits.div_ceil(8) as usize]);
        (self.pending, self.pending_bits) = (0, 0);
        std::mem::take(&mut self.bytes)
    }

    /// Adds `count` unchanged pixels.
    pub fn keep(&mut self, mut count: usize) {
        loop {
            if self.kept > 0 {
                let stride = count.min(self.keeps.len() - self.kept);
                (self.kept, count) = (self.kept + stride, count - stride);
                self.string = self.keeps[self.kept - 1];
            } else {
                let mut string = self.string;
                while count > 0
                    && let code @ 1.. = self.longer[entry(string, KEEP)]
                {
                    (string, count) = (code, count - 1);
                }
                self.string = string;
            }
            if count == 0 {
                return;
            }
            self.restart(KEEP);
            count -= 1;
        }
    }

    /// Adds pixels. One whose change is `KEEP` may be sent as that or in its colour. The background
    /// goes in its colour if it can, since lines that move away leave more of it in between.
    pub fn put(&mut self, changes: &[u8], colors: &[u8]) {
        self.tally[1] += changes.len();
        for (&change, &color) in changes.iter().zip(colors) {
            let (index, other) =
                select_unpredictable(color == BACKGROUND, (color, change), (change, color));
            self.add(index, other);
        }
    }

    /// Which of the two extends the string can't be predicted, so both are looked up.
    #[inline(always)]
    fn add(&mut self, index: u8, other: u8) {
        let [code, other_code] = [index, other].map(|it| self.longer[entry(self.string, it)]);
        if code | other_code == 0 {
            return self.restart(index);
        }
        let keeps_on = (self.kept > 0) & (select_unpredictable(code != 0, index, other) == KEEP);
        self.kept = select_unpredictable(keeps_on, self.kept + 1, 0);
        self.string = select_unpredictable(code != 0, code, other_code);
    }

    /// Sends the string so far, and starts the next with `index`.
    #[inline(always)]
    fn restart(&mut self, index: u8) {
        let string = self.string;
        if string != self.clear_code() {
            let code = self.send_string(string);
            self.tally[0] += 1;
            if code < CODES {
                self.longer[entry(string, index)] = code;
                self.entries.push(entry(string, index) as u32);
                if self.kept > 0 && index == KEEP {
                    self.keeps.push(code);
                }
                if code == CODES - 1 {
                    self.building = std::mem::take(&mut self.tally);
                }
            } else if self.tally[0] == TRIAL_CODES {
                let [codes, pixels] = std::mem::take(&mut self.tally);
                if pixels * self.building[0] < self.building[1] * codes && pixels > codes {
                    self.clear();
                }
            }
        }
        self.string = index.into();
        self.kept = usize::from(index == KEEP);
    }

    /// Gives the code that the decoder will assign next.
    #[inline]
    fn send_string(&mut self, string: u16) -> u16 {
        self.send(string);
        let code = self.clear_code() + 2 + self.entries.len() as u16;
        if code == 1 << self.width && self.width < CODE_BITS {
            self.width += 1;
        }
        code
    }

    #[cold]
    fn clear(&mut self) {
        self.send(self.clear_code());
        self.entries.drain(..).for_each(|entry| self.longer[entry as usize] = 0);
        self.keeps.clear();
        self.keeps.push(KEEP.into());
        (self.width, self.kept, self.tally) = (u32::from(self.index_bits) + 1, 0, [0; 2]);
    }

    fn clear_code(&self) -> u16 {
        1 << self.index_bits
    }

    #[inline]
    fn send(&mut self, code: u16) {
        self.pending |= u64::from(code) << self.pending_bits;
        self.pending_bits += self.width;
        if self.pending_bits >= 32 {
            self.bytes.extend((self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.pending_bits -= 32;
        }
    }
}

fn entry(string: u16, index: u8) -> usize {
    usize::from(index) << CODE_BITS | usize::from(string)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(data: Vec<u8>, width: u16, height: u16) -> Vec<u8> {
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[0; 768]).unwrap();
        encoder
            .write_lzw_pre_encoded_frame(&gif::Frame {
                width,
                height,
                buffer: data.into(),
                ..Default::default()
            })
            .unwrap();
        let file = encoder.into_inner().unwrap();
        let mut options = gif::DecodeOptions::new();
        options.check_lzw_end_code(true);
        options
            .read_info(file.as_slice())
            .unwrap()
            .read_next_frame()
            .unwrap()
            .unwrap()
            .buffer
            .to_vec()
    }

    /// Unchanged pixels amid changes of the same colour: as `KEEP` they would break every match.
    #[test]
    fn an_unchanged_pixel_goes_as_whichever_index_makes_the_longer_match() {
        let mut random = fastrand::Rng::with_seed(2);
        let pixels: Vec<[u8; 2]> = (0..40_000)
            .map(|at| BACKGROUND + 1 + (at / 500 % 3) as u8)
            .map(|color| [if random.u8(..4) == 0 { KEEP } else { color }, color])
            .collect();
        let [with_choice, without] = [1, 0].map(|other| {
            let mut lzw = Lzw::new(3);
            lzw.begin();
            pixels.iter().for_each(|pixel| lzw.put(&[pixel[0]], &[pixel[other]]));
            lzw.end()
        });
        assert!(
            2 * with_choice.len() < without.len(),
            "{} of {}",
            with_choice.len(),
            without.len()
        );
        let decoded = decode(with_choice, 200, 200);
        assert!(decoded.iter().zip(&pixels).all(|(index, either)| either.contains(index)));
    }

    #[test]
    fn any_mix_of_runs_and_pixels_decodes_to_itself() {
        let mut random = fastrand::Rng::with_seed(7);
        for bits in [2, 5, 8] {
            let mut lzw = Lzw::new(bits);
            for round in 0..200 {
                let (width, height) = if round < 180 { (round + 1, 3) } else { (700, 400) };
                let (total, mut pixels) = (usize::from(width) * usize::from(height), Vec::new());
                lzw.begin();
                while pixels.len() < total {
                    if random.u16(..round * 4 + 2) == 0 {
                        let count = random.usize(..5000).min(total - pixels.len());
                        lzw.keep(count);
                        pixels.resize(pixels.len() + count, [KEEP; 2]);
                    } else {
                        let index = random.u8(..) >> (8 - bits) >> (pixels.len() / 30_000 % 3);
                        let change = if random.bool() { KEEP } else { index };
                        lzw.put(&[change], &[index]);
                        pixels.push([change, index]);
                    }
                }
                let decoded = decode(lzw.end(), width, height);
                let is_same =
                    decoded.iter().zip(&pixels).all(|(index, either)| either.contains(index));
                assert!(is_same && decoded.len() == total, "{bits} bits, round {round}");
            }
        }
    }
}
