//! A file's bytes as text, and new lines as bytes that fit that file.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
    Windows1252,
}

/// How a file spells its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Style {
    encoding: Encoding,
    line_end: &'static str,
}

impl Style {
    pub const PLAIN: Self = Self { encoding: Encoding::Utf8, line_end: "\n" };

    pub fn in_utf8(self) -> Self {
        Self { encoding: Encoding::Utf8, ..self }
    }

    /// `None` if the encoding lacks a character, or the bytes would read back as other text.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let text = text.replace('\n', self.line_end);
        Some(match self.encoding {
            Encoding::Utf8 => text.into_bytes(),
            Encoding::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Encoding::Windows1252 => {
                let bytes = WINDOWS_1252.encode(&text).0.into_owned();
                return (decode_lines(&bytes).0 == text).then_some(bytes);
            }
        })
    }
}

pub(crate) struct Decoded {
    /// Without a byte-order mark, and with `\n` for every line end.
    pub text: String,
    pub style: Style,
    /// The bytes that hold the text. A crash can leave zeros, or half a character, after them.
    pub length: usize,
}

pub(crate) fn decode(bytes: &[u8]) -> Decoded {
    let written = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let (length, (text, encoding)) = match utf16_order(bytes, written) {
        Some(encoding) => {
            let length = written.next_multiple_of(2).min(bytes.len() / 2 * 2);
            let decoder = if encoding == Encoding::Utf16Le { UTF_16LE } else { UTF_16BE };
            (
                length,
                (decoder.decode_without_bom_handling(&bytes[..length]).0.into_owned(), encoding),
            )
        }
        None => (written, decode_lines(&bytes[..written])),
    };
    let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    Decoded { text, style: Style { encoding, line_end }, length }
}

/// UTF-16 shows by its byte-order mark, or by the zero beside each of its first characters.
fn utf16_order(bytes: &[u8], written: usize) -> Option<Encoding> {
    match bytes {
        [0xff, 0xfe, ..] => Some(Encoding::Utf16Le),
        [0xfe, 0xff, ..] => Some(Encoding::Utf16Be),
        [1..=255, 0, ..] if written > 2 => Some(Encoding::Utf16Le),
        [0, 1..=255, ..] => Some(Encoding::Utf16Be),
        _ => None,
    }
}

/// Line by line, since a save that went from Windows to Linux has some lines in each encoding.
fn decode_lines(bytes: &[u8]) -> (String, Encoding) {
    let (mut text, mut has_utf8, mut has_other) = (String::new(), false, false);
    for line in bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')) {
        if let Ok(line) = str::from_utf8(line) {
            has_utf8 |= !line.is_ascii();
            text += line;
        } else {
            has_other = true;
            text += &WINDOWS_1252.decode_without_bom_handling(line).0;
        }
    }
    (text, if has_other && !has_utf8 { Encoding::Windows1252 } else { Encoding::Utf8 })
}
