//! RenLib's `.lib`: a binary tree of moves on 15×15, depth first.
//!
//! A comment's title becomes its first line, a marked move gets a triangle, and board text becomes
//! a label.

mod code_page;
mod read;
mod write;

use narabe_rules::{Size, Variant};

pub(crate) use self::read::read;
pub(crate) use self::write::write;

pub(super) const SIGNATURE: &[u8] = b"\xffRenLib";
/// The point byte of `h8`, with which the oldest files start in place of a header.
pub(super) const CENTRE: u8 = 0x78;
/// The private property of the node that RenLib shows when it opens the file.
pub(crate) const START: &str = "NP";

const HEADER: usize = 20;
const SIZE: Size = Variant::GOMOKU.size();
/// What parts a comment's title from its body.
const END_OF_TITLE: char = '\u{8}';

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const IS_MARKED: u8 = 0x10;
const HAS_COMMENT: u8 = 0x08;
const IS_START: u8 = 0x04;
const IS_NO_MOVE: u8 = 0x02;
const HAS_EXTENSION: u8 = 0x01;
