use std::collections::BTreeMap;
use std::fs;

/// The sibling files that a source names after `super::`.
fn imports(source: &str) -> Vec<String> {
    let named = source.split("super::").skip(1).map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap(),
        None => rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap(),
    });
    named.flat_map(|names| names.split(',')).map(|name| name.trim().to_owned()).collect()
}

#[test]
fn no_file_of_the_messages_imports_itself_by_way_of_others() {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/messages")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        files.insert(name, imports(&fs::read_to_string(path).unwrap()));
    }
    assert!(files["session"].contains(&"hub".to_owned()));
    // A topological sort: files that import none of the rest are taken away, until only circles remain.
    let is_leaf = |files: &BTreeMap<String, Vec<String>>, name: &str| {
        files[name].iter().all(|it| !files.contains_key(it))
    };
    while let Some(leaf) = files.keys().find(|name| is_leaf(&files, name)).cloned() {
        files.remove(&leaf);
    }
    assert_eq!(Vec::from_iter(files.into_keys()), [""; 0]);
}
