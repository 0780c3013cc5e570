use std::fs;
use std::time::Duration;

use narabe_session::{Stamp, StudyStorage, StudyWrite};
use narabe_store::Store;

use crate::store;

fn write(store: &Store, name: &str, write: StudyWrite, previous: Option<Stamp>) -> Option<Stamp> {
    store.write(name, write, previous, Duration::from_secs(1000)).unwrap()
}

#[test]
fn any_name_stays_in_the_folder_and_comes_back() {
    let (home, store) = store();
    let mut names = ["../x", "a:b?", ".lock", "CON", "50%41", "花月 v1.2", "c:\\y"];
    for name in names {
        write(&store, name, StudyWrite::Whole(name), None).unwrap();
        assert_eq!(store.read(name).unwrap().unwrap().sgf, name.as_bytes());
    }
    let mut listed = Vec::from_iter(store.list().unwrap().into_iter().map(|it| it.name));
    listed.sort();
    names.sort_unstable();
    assert_eq!(listed, names);
    assert!(home.path().join("studies/花月 v1.2.sgf").exists());
    assert!(home.path().join("studies/%43ON.sgf").exists());
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 1);
}

#[test]
fn a_log_follows_its_study_and_no_write_replaces_another() {
    let (home, store) = store();
    let first = write(&store, "a", StudyWrite::Whole("one"), None);
    let second = write(&store, "a", StudyWrite::Append("more\n"), first);
    assert_eq!(write(&store, "a", StudyWrite::Whole("late"), first), None);
    assert_eq!(write(&store, "a", StudyWrite::Whole("new"), None), None);

    write(&store, "b", StudyWrite::Whole("other"), None);
    assert!(!store.rename("a", "b").unwrap() && store.rename("a", "c").unwrap());
    assert_eq!(store.read("c").unwrap().unwrap().log, "more\n");
    let third = write(&store, "c", StudyWrite::Whole("two"), second);
    assert_eq!(store.read("c").unwrap().unwrap().log, "");

    fs::write(home.path().join("studies/c.sgf"), "by hand").unwrap();
    assert_eq!(write(&store, "c", StudyWrite::Append("more\n"), third), None);
    store.delete("c").unwrap();
    assert_eq!(store.list().unwrap().len(), 1);
}
