//! The page's types are generated from these messages, so that the two cannot drift apart.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

use super::event::Event;
use super::named::{Named, Word};
use super::request::Request;

impl<T: Word> TS for Named<T> {
    type WithoutGenerics = Self;
    type OptionInnerType = Self;

    fn name(_: &Config) -> String {
        T::TYPE.to_owned()
    }

    fn inline(_: &Config) -> String {
        let words = Vec::from_iter(T::all().iter().map(|value| format!("{:?}", value.word())));
        if words.is_empty() { "string".to_owned() } else { words.join(" | ") }
    }

    fn decl(config: &Config) -> String {
        format!("type {} = {};", T::TYPE, Self::inline(config))
    }

    fn output_path() -> Option<PathBuf> {
        Some(T::TYPE.into())
    }
}

struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() && !self.1.contains_key(&T::ident(&self.0)) {
            self.1.insert(T::ident(&self.0), T::docs().unwrap_or_default() + &T::decl(&self.0));
            T::visit_dependencies(self);
        }
    }
}

fn declarations() -> String {
    let mut found = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    found.visit::<Request>();
    found.visit::<Event>();
    let body = Vec::from_iter(found.1.into_values()).join("\n\n").replace("} | {", "}\n| {");
    let body = Vec::from_iter(body.lines().map(str::trim_end)).join("\n");
    format!(
        "// Generated from crates/session/src/messages. To renew it:\n\
         //   NARABE_WRITE_TYPES=1 cargo test -p narabe-session --lib declarations\n\n\
         declare namespace Wire {{\n\n{body}\n\n}}\n"
    )
}

#[test]
fn the_pages_types_are_those_of_the_messages() {
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../web");
    if !web.is_dir() {
        return println!("skipped: the page is not beside this crate");
    }
    let path = web.join("messages.d.ts");
    if env::var_os("NARABE_WRITE_TYPES").is_some() {
        fs::write(&path, declarations()).unwrap();
    }
    let kept = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(kept == declarations(), "web/messages.d.ts is stale: its first lines say what to run");
}
