//! The file that `--chart` names.

use std::fs::{self, OpenOptions};
use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::{Picture, Size, Theme};
use crate::console;

#[derive(Clone)]
pub struct ChartFile {
    path: PathBuf,
    is_png: bool,
}

impl ChartFile {
    pub fn new(path: PathBuf) -> Result<Self, &'static str> {
        let ends_in = |wanted| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(wanted));
        match (ends_in("png"), ends_in("svg")) {
            (false, false) => Err("a chart's file must end in .svg or .png"),
            (is_png, _) => Ok(Self { path, is_png }),
        }
    }

    /// Finds out before long work whether the chart can be written, and leaves no trace.
    pub fn check(&self) -> Result<()> {
        let opened = match OpenOptions::new().write(true).create_new(true).open(&self.path) {
            Ok(file) => {
                drop(file);
                fs::remove_file(&self.path)
            }
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                OpenOptions::new().append(true).open(&self.path).map(drop)
            }
            Err(error) => Err(error),
        };
        opened.with_context(|| self.refusal())
    }

    pub fn write(&self, picture: &Picture) -> Result<()> {
        let bytes = if self.is_png {
            let png = picture.png(Theme::Light)?;
            if !png.missing.is_empty() {
                console::warn(format_args!(
                    "found no font for {}, so the chart has boxes there; \
                     as .svg it takes the fonts of whatever shows it",
                    Vec::from_iter(png.missing).concat()
                ));
            }
            png.bytes
        } else {
            picture.svg(Theme::Light, Size::Desktop).into_bytes()
        };
        fs::write(&self.path, bytes).with_context(|| self.refusal())
    }

    fn refusal(&self) -> String {
        format!("can't write the chart to {}", self.path.display())
    }
}
