//! Text as people save it: in any encoding, with any line ends.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};

/// How many bytes are enough to tell an encoding by.
const SAMPLE: usize = 1 << 14;

/// The text of a file, with `\n` ending its lines and no byte-order mark.
///
/// It reads UTF-8, UTF-16 and UTF-32, with or without a mark, and tells GBK, Shift-JIS and the
/// Windows code pages by their content. A damaged byte becomes U+FFFD.
pub fn decode_text(bytes: &[u8]) -> String {
    let bytes = narrowed(bytes);
    let text = guess_encoding([&bytes[..]], None).decode_without_bom_handling(&bytes).0;
    // Files joined end to end keep their marks, and DOS ends a file with Ctrl-Z.
    unix_lines(text.trim_end_matches(['\u{1a}', '\0'])).replace('\u{feff}', "")
}

pub(crate) fn unix_lines(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// Recodes UTF-16 and UTF-32 as UTF-8 and drops a leading mark, so that ASCII is ASCII.
pub(crate) fn narrowed(bytes: &[u8]) -> Cow<'_, [u8]> {
    let utf32 = |rest: &[u8], unit: fn([u8; 4]) -> u32| {
        let chars = rest.as_chunks().0.iter().map(|&four| char::from_u32(unit(four)));
        chars.map(|c| c.unwrap_or('\u{fffd}')).collect::<String>().into_bytes().into()
    };
    let utf16 = |rest: &[u8], encoding: &'static Encoding| {
        encoding.decode_without_bom_handling(rest).0.into_owned().into_bytes().into()
    };
    match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => rest.into(),
        [0xff, 0xfe, 0, 0, rest @ ..] => utf32(rest, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, rest @ ..] => utf32(rest, u32::from_be_bytes),
        [0xff, 0xfe, rest @ ..] => utf16(rest, UTF_16LE),
        [0xfe, 0xff, rest @ ..] => utf16(rest, UTF_16BE),
        // SGF in a narrow encoding, whatever zeros its comments hold.
        [b'(', b';', ..] => bytes.into(),
        _ => {
            // Without a mark, UTF-16 shows in the zero halves of its ASCII characters.
            let units = bytes[..bytes.len().min(SAMPLE)].as_chunks::<2>().0;
            let ascii = |half: usize| {
                units.iter().filter(|unit| unit[half] != 0 && unit[1 - half] == 0).count()
            };
            match (ascii(0), ascii(1)) {
                (low, high) if low >= 2 && low > 4 * high && 8 * low > units.len() => {
                    utf16(bytes, UTF_16LE)
                }
                (low, high) if high >= 2 && high > 4 * low && 8 * high > units.len() => {
                    utf16(bytes, UTF_16BE)
                }
                _ => bytes.into(),
            }
        }
    }
}

/// The encoding of some pieces of text. What a file declares is believed only if the bytes agree.
pub(crate) fn guess_encoding<'a>(
    pieces: impl IntoIterator<Item = &'a [u8]>,
    declared: Option<&'static Encoding>,
) -> &'static Encoding {
    let mut sample: Vec<u8> = Vec::new();
    let lines = pieces.into_iter().flat_map(|piece| piece.split(|&b| b == b'\n' || b == b'\r'));
    for line in lines.filter(|line| !line.is_ascii()) {
        let first = line.iter().position(|byte| !byte.is_ascii()).unwrap_or(0);
        sample.extend(line[first.saturating_sub(40)..].iter().take(SAMPLE));
        sample.push(b'\n');
        if sample.len() > SAMPLE {
            break;
        }
    }
    let mut good = 0;
    let mut bad = 0;
    for chunk in sample.utf8_chunks() {
        good += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        bad += usize::from(!chunk.invalid().is_empty());
    }
    let fits = |encoding: &'static Encoding| !encoding.decode_without_bom_handling(&sample).1;
    let declared = declared.filter(|&e| e != UTF_8 && e.is_ascii_compatible() && fits(e));
    // A few GBK characters can be valid UTF-8 by chance, but only as its two-byte forms.
    let by_chance = sample.iter().all(|&byte| byte < 0xe0) && is_common_chinese(&sample);
    if (bad == 0 && !(by_chance && declared == Some(GBK))) || (bad > 0 && good >= 2 * bad) {
        return UTF_8;
    }
    let detected = detect(&sample);
    let detected = despite_damage(&sample, detected).unwrap_or(detected);
    let high = sample.iter().filter(|byte| !byte.is_ascii()).count();
    match declared {
        // Every byte fits a code page, and editors write Latin-1 whatever the text is.
        Some(page) if page == encoding_rs::WINDOWS_1252 && 3 * high > sample.len() => detected,
        Some(declared) => declared,
        // A name or a label is too short for the detector, and most such records are Chinese.
        None if high <= 24 && detected != SHIFT_JIS && is_common_chinese(&sample) => GBK,
        None => detected,
    }
}

fn detect(sample: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, true);
    detector.guess(None, Utf8Detection::Deny)
}

/// The two-byte encoding of a sample in which a few characters are cut short, or are in another
/// encoding. One such would make the detector rule out the encoding of all the rest.
fn despite_damage(sample: &[u8], detected: &'static Encoding) -> Option<&'static Encoding> {
    let high = sample.iter().filter(|byte| !byte.is_ascii()).count();
    let read = |encoding: &'static Encoding| encoding.decode_without_bom_handling(sample).0;
    // Some encodings take almost any bytes, for characters of private use.
    let is_private = |c| ('\u{e000}'..='\u{f8ff}').contains(&c);
    let fits = |&encoding: &&'static Encoding| {
        let text = read(encoding);
        (1..=high / 20).contains(&text.matches('\u{fffd}').count())
            && !text.contains(is_private)
            && detect(&encoding.encode(&text.replace('\u{fffd}', "")).0) == encoding
    };
    let is_doubtful = detected.is_single_byte() || read(detected).contains(is_private);
    is_doubtful.then(|| [GBK, SHIFT_JIS, BIG5, EUC_KR, EUC_JP].into_iter().find(fits))?
}

/// Whether all that is not ASCII is GB2312's punctuation and everyday characters.
fn is_common_chinese(mut bytes: &[u8]) -> bool {
    loop {
        bytes = match bytes {
            [] => return true,
            [0..0x80, rest @ ..] | [0xa1..=0xa3 | 0xb0..=0xd7, 0xa1..=0xfe, rest @ ..] => rest,
            _ => return false,
        }
    }
}

/// Turns offsets into line numbers, at no cost for each if they come in order.
pub(crate) struct LineCounter<'a> {
    bytes: &'a [u8],
    offset: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> LineCounter<'a> {
        LineCounter { bytes, offset: 0, line: 1 }
    }

    pub(crate) fn line(&mut self, offset: usize) -> usize {
        let ends_line = |&at: &usize| match self.bytes.get(at..) {
            Some([b'\r', b'\n', ..]) => false,
            rest => matches!(rest, Some([b'\r' | b'\n', ..])),
        };
        self.line += (self.offset..offset).filter(ends_line).count();
        self.line -= (offset..self.offset).filter(ends_line).count();
        self.offset = offset;
        self.line
    }
}
