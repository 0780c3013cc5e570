//! Choosing the code page of a library. RenLib shows text in the system's own, and never in UTF-8.

use std::collections::BTreeMap;

use encoding_rs::{
    BIG5, EUC_KR, EncoderResult, Encoding, GBK, SHIFT_JIS, WINDOWS_874, WINDOWS_1250, WINDOWS_1251,
    WINDOWS_1252, WINDOWS_1253, WINDOWS_1254, WINDOWS_1255, WINDOWS_1256, WINDOWS_1257,
    WINDOWS_1258,
};

use crate::text::guess_encoding;

/// Windows' code pages, the likeliest first. The two-byte ones hold Cyrillic and Greek too.
const PAGES: [&Encoding; 14] = [
    WINDOWS_1252,
    WINDOWS_1250,
    WINDOWS_1251,
    WINDOWS_1257,
    WINDOWS_1253,
    WINDOWS_1254,
    WINDOWS_1255,
    WINDOWS_1256,
    WINDOWS_1258,
    WINDOWS_874,
    GBK,
    SHIFT_JIS,
    BIG5,
    EUC_KR,
];
/// How many bytes of text are tried on the reader's detector.
const SAMPLE: usize = 1 << 14;

/// A count of the characters beyond ASCII in a library's text.
#[derive(Default)]
pub(super) struct Census {
    counts: BTreeMap<char, usize>,
    sample: String,
}

impl Census {
    pub(super) fn add(&mut self, text: &str) {
        if text.is_ascii() {
            return;
        }
        for c in text.chars().filter(|c| !c.is_ascii()) {
            *self.counts.entry(c).or_default() += 1;
        }
        if self.sample.len() < SAMPLE {
            self.sample.extend(text.chars().take(SAMPLE).chain(['\n']));
        }
    }

    /// The code page to write in, and how many characters it lacks.
    ///
    /// That of the `source` file is kept, unless it lacks a character and another holds them all.
    /// Otherwise it is the one that lacks the fewest, and if possible one that is told on reading.
    pub(super) fn choose(&self, source: Option<&'static Encoding>) -> (&'static Encoding, usize) {
        let source = source.filter(|page| PAGES.contains(page));
        let source = source.map(|page| (page, self.lacking(page)));
        let mut pages = PAGES.map(|page| (page, self.lacking(page)));
        // Chinese code pages hold kana too.
        if self.counts.range('ぁ'..='ヿ').next().is_some() {
            pages.sort_by_key(|&(page, _)| page != SHIFT_JIS);
        }
        pages.sort_by_key(|&(_, lacking)| lacking);
        let fewest = pages[0].1;
        let mut best = pages.into_iter().take_while(|&(_, lacking)| lacking == fewest);
        source
            .filter(|&(_, lacking)| lacking == 0 || fewest > 0)
            .or_else(|| best.find(|&(page, _)| self.is_told(page)))
            .unwrap_or(pages[0])
    }

    fn lacking(&self, page: &'static Encoding) -> usize {
        let is_lacking = |c: char| encode(c.encode_utf8(&mut [0; 4]), page) == b"?";
        self.counts.iter().filter(|(c, _)| is_lacking(**c)).map(|(_, count)| count).sum()
    }

    fn is_told(&self, page: &'static Encoding) -> bool {
        let bytes = encode(&self.sample, page);
        let read = |page: &'static Encoding| page.decode_without_bom_handling(&bytes).0;
        read(guess_encoding([&bytes[..]], None)) == read(page)
    }
}

/// Text in a code page, with `?` for each character that it lacks.
pub(super) fn encode(mut text: &str, page: &'static Encoding) -> Vec<u8> {
    // No character takes more bytes in a code page than in UTF-8. The encoder wants two to spare.
    let mut bytes = Vec::with_capacity(text.len() + 2);
    let mut encoder = page.new_encoder();
    loop {
        let (result, read) =
            encoder.encode_from_utf8_to_vec_without_replacement(text, &mut bytes, true);
        text = &text[read..];
        match result {
            EncoderResult::InputEmpty => return bytes,
            EncoderResult::Unmappable(_) => bytes.push(b'?'),
            EncoderResult::OutputFull => bytes.reserve(text.len() + 2),
        }
    }
}
